//! Lines from a person or another program, which may be slow to come, endless, or not text.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

/// The longest line, in bytes: room for a game of 100,000 plies.
pub(super) const LONGEST: usize = 1 << 20;

/// A line of more than [`LONGEST`] bytes, which has been skipped.
#[derive(Debug, thiserror::Error)]
#[error("the line is longer than {LONGEST} bytes")]
pub(super) struct TooLong;

/// Reads `source` on a thread of its own, so that a wait for a line can time out. The channel
/// closes when the source ends or fails.
pub(super) fn read(source: impl Read + Send + 'static) -> Receiver<Result<String, TooLong>> {
    let (sender, receiver) = mpsc::sync_channel(16);
    thread::spawn(move || {
        let mut source = BufReader::new(source);
        while let Ok(Some(line)) = next(&mut source) {
            if sender.send(line).is_err() {
                break;
            }
        }
    });
    receiver
}

fn next(source: &mut impl BufRead) -> io::Result<Option<Result<String, TooLong>>> {
    let mut bytes = Vec::new();
    if source.take(LONGEST as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() > LONGEST && !bytes.ends_with(b"\n") {
        source.skip_until(b'\n')?;
        return Ok(Some(Err(TooLong)));
    }
    let line = String::from_utf8_lossy(&bytes);
    Ok(Some(Ok(line.trim_start_matches('\u{feff}').trim().to_owned())))
}

/// The start of somebody else's `text`, quoted, with nothing in it that a terminal would act on.
pub(super) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(60).collect::<String>())
}
