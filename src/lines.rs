//! Lines from a person or another program, which may be slow to come, endless, or not text.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use encoding_rs::{Decoder, Encoding, UTF_8};

/// The most that is read at a time.
pub(crate) const PIECE_BYTES: usize = 1 << 18;
/// The longest line, in bytes: room for a game of 100,000 plies.
const LONGEST: usize = 1 << 20;

/// A line of more than [`LONGEST`] bytes, which has been skipped.
#[derive(Debug, thiserror::Error)]
#[error("the line is longer than {LONGEST} bytes")]
pub(crate) struct TooLong;

/// A stream in pieces of whole lines. A line ends in LF, CR or both, and is given at its CR, since
/// an LF may never come. Every line end becomes an LF, and malformed bytes become U+FFFD.
pub(crate) struct Pieces<R> {
    source: R,
    /// There is none after the end of the stream.
    decoder: Option<Decoder>,
    bytes: Vec<u8>,
    /// The start of a line whose end has not arrived.
    partial: String,
    /// The last line ended in a CR, so an LF that comes next belongs to it.
    after_return: bool,
}

impl<R: Read> Pieces<R> {
    /// A byte-order mark outweighs `encoding`.
    pub fn new(source: R, encoding: &'static Encoding) -> Pieces<R> {
        let (decoder, bytes) = (Some(encoding.new_decoder()), vec![0; PIECE_BYTES]);
        Pieces { source, decoder, bytes, partial: String::new(), after_return: false }
    }

    /// The lines that one read completes.
    pub fn next(&mut self) -> io::Result<Option<String>> {
        let Some(decoder) = &mut self.decoder else { return Ok(None) };
        let read = match self.source.read(&mut self.bytes) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {
                return Ok(Some(String::new()));
            }
            read => read?,
        };
        let mut text = std::mem::take(&mut self.partial);
        text.reserve(decoder.max_utf8_buffer_length(read).unwrap_or_default());
        // With that much room the decoder takes every byte.
        let _ = decoder.decode_to_string(&self.bytes[..read], &mut text, read == 0);
        if !text.is_empty() {
            let was_after_return = std::mem::replace(&mut self.after_return, text.ends_with('\r'));
            if was_after_return && text.starts_with('\n') {
                text.remove(0);
            }
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        if read == 0 {
            self.decoder = None;
        } else {
            self.partial = text.split_off(text.rfind('\n').map_or(0, |end| end + 1));
            // Enough of an endless line is kept to see that it is too long.
            self.partial.truncate(self.partial.ceil_char_boundary(LONGEST + 2));
        }
        Ok(Some(text))
    }
}

/// Reads `source` on a thread of its own, so that a wait for a line can time out. The channel
/// closes when the source ends or fails.
pub(crate) fn read(source: impl Read + Send + 'static) -> Receiver<Result<String, TooLong>> {
    let (sender, receiver) = mpsc::sync_channel(16);
    thread::spawn(move || {
        let mut pieces = Pieces::new(source, UTF_8);
        let checked =
            |line: &str| (line.len() <= LONGEST).then(|| line.trim().into()).ok_or(TooLong);
        while let Ok(Some(piece)) = pieces.next()
            && piece.lines().all(|line| sender.send(checked(line)).is_ok())
        {}
    });
    receiver
}

/// The start of somebody else's `text`, quoted, with nothing in it that a terminal would act on.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(60).collect::<String>())
}
