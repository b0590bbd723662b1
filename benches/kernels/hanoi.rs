//! Kernels of `domain::hanoi`.
