//! The `/candy` routes over real HTTP.
