//! Where each position is stored: sectors, symmetry and the perfect hash.

mod classes;
mod layout;
pub(crate) mod ring;
mod sector;
pub(crate) mod symmetry;
#[cfg(test)]
mod tests;

pub(crate) use layout::{Layout, Row, Tile};
#[cfg(not(target_family = "wasm"))]
pub(crate) use sector::PlyKind;
pub use sector::Sector;
