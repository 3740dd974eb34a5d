//! Tables that the app reads for us, as from its own archive.

use std::collections::HashMap;
use std::ffi::{CString, c_void};
use std::ops::Range;

use merels::{FetchFault, Fetcher, Unfetched};

use crate::MerelsRead;

const MANIFEST: &str = "merels-pack.json";
const MANIFEST_BYTES: u64 = 16_000_000;
/// The most that the app is asked for at once.
const PIECE: u64 = 1 << 20;

/// Without a function to read by, there are no tables.
#[derive(Debug)]
pub struct AppReader {
    pub read: MerelsRead,
    pub context: *mut c_void,
}

// SAFETY: whoever opens an engine lets `read` be called with `context` on any thread.
unsafe impl Send for AppReader {}
// SAFETY: and on several at once.
unsafe impl Sync for AppReader {}

#[derive(serde::Deserialize)]
struct Manifest {
    version: u32,
    /// By folder and file: its length and its checksum.
    folders: HashMap<String, HashMap<String, (u64, u32)>>,
}

impl Fetcher for AppReader {
    fn list(&self) -> Result<Vec<(String, u64)>, Unfetched> {
        if self.read.is_none() {
            return Ok(Vec::new());
        }
        let unfit = |cause| Unfetched::Failed(FetchFault::NotFound, format!("{MANIFEST} {cause}"));
        let bytes =
            self.read(MANIFEST, 0..MANIFEST_BYTES, true).map_err(|_| unfit("cannot be read"))?;
        let manifest = serde_json::from_slice(&bytes).ok().filter(|it: &Manifest| it.version == 1);
        let folders = manifest.ok_or_else(|| unfit("is not a pack's manifest"))?.folders;
        let paths = folders.iter().flat_map(|(folder, files)| {
            files.iter().map(move |(file, &(length, _))| (format!("{folder}/{file}"), length))
        });
        Ok(paths.collect())
    }

    /// It stops early at the file's end, which the caller takes for damage.
    fn read(&self, file: &str, range: Range<u64>, _: bool) -> Result<Vec<u8>, Unfetched> {
        let failed = || Unfetched::Failed(FetchFault::Refused, "the app could not read it".into());
        let (read, path) = self.read.zip(CString::new(file).ok()).ok_or_else(failed)?;
        let (mut bytes, mut at) = (Vec::new(), range.start);
        while at < range.end {
            let (held, size) = (bytes.len(), PIECE.min(range.end - at) as usize);
            bytes.resize(held + size, 0);
            // SAFETY: the buffer has `size` bytes, and whoever opened the engine vouches for the rest.
            let count = unsafe {
                read(self.context, path.as_ptr(), at, bytes[held..].as_mut_ptr(), size as u32)
            };
            let count =
                usize::try_from(count).ok().filter(|&count| count <= size).ok_or_else(failed)?;
            bytes.truncate(held + count);
            at = if count == 0 { range.end } else { at + count as u64 };
        }
        Ok(bytes)
    }

    fn distrust(&self) {}
}
