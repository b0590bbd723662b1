//! Kernels of `domain::hackenbush`.
