//! The commands that build, measure, pack and remove tables.

pub(super) mod pack;
pub(super) mod solve;
pub(super) mod stats;
pub(super) mod tables;
