//! Kernels of `domain::candy`.
