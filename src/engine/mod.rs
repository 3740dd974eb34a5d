//! The opponent: perfect play from the tables, and levels that need none.
