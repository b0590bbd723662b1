//! Uniform candy distribution.
