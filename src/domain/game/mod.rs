//! Short partizan games.
