//! Which codec decodes the blocks of a file, by its version and its encoding.

use std::cell::RefCell;
use std::ops::Range;

use super::TableError;
use super::codec::{Model, PieceDecoder};
use super::format::{Encoding, Header, TableId};
use super::pocket::net::Net;
use super::pocket::{list, predict};

#[derive(Debug)]
pub(super) enum Codec {
    Zstd,
    Pieces(Box<PieceDecoder>),
    List,
    Net(Net),
}

impl Codec {
    /// No model takes more bytes.
    pub const MODEL_LEN: usize = if Model::MAX_LEN > Net::LEN { Model::MAX_LEN } else { Net::LEN };

    /// The codec of a file, unless its `model` is unfit.
    pub fn new(
        header: &Header,
        model: impl FnOnce() -> Result<Vec<u8>, TableError>,
    ) -> Result<Option<Codec>, TableError> {
        Ok(match header.encoding {
            Encoding::Listed => Some(Codec::List),
            Encoding::Predicted => Net::parse(&model()?).map(Codec::Net),
            _ if header.version == 1 => Some(Codec::Zstd),
            _ => Model::parse(&model()?).map(|model| Codec::Pieces(PieceDecoder::new(&model))),
        })
    }

    /// Replaces `values` with those of `block`, which holds these slots of the table `id`.
    pub fn decode(
        &self,
        id: TableId,
        slots: Range<u64>,
        block: &[u8],
        values: &mut Vec<u8>,
    ) -> Option<()> {
        if !matches!(self, Codec::Pieces(_)) {
            values.clear();
            values.resize(id.content.bytes(slots.end - slots.start) as usize, 0);
        }
        match self {
            Codec::Pieces(decoder) => decoder.decode(id, slots, block, values),
            Codec::Zstd => (decompress(block, values) == Some(values.len())).then_some(()),
            Codec::List => list::decode(block, values),
            Codec::Net(net) => {
                predict::decode(net, id.sector, slots, block, values);
                Some(())
            }
        }
    }
}

/// Decodes a block of format version 1.
#[cfg(not(target_family = "wasm"))]
fn decompress(frame: &[u8], values: &mut [u8]) -> Option<usize> {
    thread_local!(static ZSTD: RefCell<zstd::bulk::Decompressor<'static>> = RefCell::default());
    ZSTD.with_borrow_mut(|zstd| zstd.decompress_to_buffer(frame, values)).ok()
}

/// In Rust, so that building for the web takes no C compiler.
#[cfg(target_family = "wasm")]
fn decompress(frame: &[u8], values: &mut [u8]) -> Option<usize> {
    thread_local!(static ZSTD: RefCell<ruzstd::decoding::FrameDecoder> = RefCell::default());
    ZSTD.with_borrow_mut(|zstd| zstd.decode_all(frame, values)).ok()
}
