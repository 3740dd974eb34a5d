//! Games judged by the tables.
