//! Where each position is stored: sectors, symmetry and the perfect hash.

mod sector;
pub(crate) mod symmetry;

pub use sector::Sector;
