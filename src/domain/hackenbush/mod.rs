//! Hackenbush.
