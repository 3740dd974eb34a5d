//! The steps that have passed, kept so that a full check can be resumed.
//!
//! A step is known by a hash of all that it read, so one whose tables have changed is done again.
//! The journal is named after a hash of the running program, because the index and the checks are
//! code. It does not live with the tables: one that came with a download would vouch for it.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

use blake3::{Hash, Hasher};

#[derive(Default)]
pub(super) struct Journal {
    earlier: HashMap<Hash, Hash>,
    file: Option<Mutex<File>>,
}

fn hash_file(path: &Path) -> io::Result<Hash> {
    Ok(Hasher::new().update_reader(File::open(path)?)?.finalize())
}

impl Journal {
    pub fn open(folder: &Path, restart: bool) -> io::Result<Journal> {
        let program = hash_file(&std::env::current_exe()?)?.to_hex();
        let path = folder.join(format!("verify-{}.journal", &program[..32]));
        fs::create_dir_all(folder)?;
        if restart {
            File::create(&path)?;
        }
        let file = File::options().create(true).append(true).open(&path)?;
        let entry = |line: &str| {
            let [step, result, check] = *line.split(' ').collect::<Vec<_>>() else { return None };
            let (step, result) = (step.parse().ok()?, result.parse().ok()?);
            (check == checksum(step, result)).then_some((step, result))
        };
        let earlier =
            String::from_utf8_lossy(&fs::read(&path)?).lines().filter_map(entry).collect();
        Ok(Journal { earlier, file: Some(Mutex::new(file)) })
    }

    pub fn is_kept(&self) -> bool {
        self.file.is_some()
    }

    /// What `step` gave in an earlier run.
    pub fn get(&self, step: Hash) -> Option<Hash> {
        self.earlier.get(&step).copied()
    }

    /// Notes that `step` has passed. If that fails, the only harm is that it is done again.
    pub fn add(&self, step: Hash, result: Hash) {
        if let Some(Ok(mut file)) = self.file.as_ref().map(Mutex::lock) {
            // The line break comes first, to end a line that a crash may have torn.
            let line = format!("\n{step} {result} {}", checksum(step, result));
            let _ = file.write_all(line.as_bytes());
        }
    }
}

fn checksum(step: Hash, result: Hash) -> String {
    format!("{:08x}", crc32fast::hash([*step.as_bytes(), *result.as_bytes()].as_flattened()))
}
