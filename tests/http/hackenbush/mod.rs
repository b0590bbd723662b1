//! The `/hackenbush` routes over real HTTP.
