//! The `/hanoi` routes over real HTTP.
