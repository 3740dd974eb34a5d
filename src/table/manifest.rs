//! The list of a root's files, for readers that cannot list a folder. `docs/format.md` specifies it.

use std::fs;
use std::path::Path;

use super::catalog::{folder_name, present};
use super::format::HEADER_LEN;
use super::reader::TableFile;
use super::{TableError, TableSet};
use crate::staged::Staged;

pub(crate) const MANIFEST: &str = "merels-pack.json";

/// Lists every table under `root`. With none, there is no manifest either.
pub(crate) fn write_manifest(root: &Path) -> Result<(), TableError> {
    let mut folders = Vec::new();
    for TableSet { rule_set, .. } in TableSet::list(root)? {
        let mut files = Vec::new();
        for id in present(root, rule_set)? {
            let file = TableFile::open(root, id)?;
            let checksum = crc32fast::hash(&file.header().to_bytes()[..HEADER_LEN - 4]);
            files.push(format!("\"{}\":[{},{checksum}]", id.file_name(), file.len()));
        }
        folders.push(format!("\"{}\":{{\n{}\n}}", folder_name(rule_set), files.join(",\n")));
    }
    let path = root.join(MANIFEST);
    let write = || {
        if folders.is_empty() {
            return if path.exists() { fs::remove_file(&path) } else { Ok(()) };
        }
        let json = format!("{{\"version\":1,\"folders\":{{\n{}\n}}}}\n", folders.join(",\n"));
        Staged::new(root, "")?.publish_with(json.as_bytes(), &path)
    };
    write().map_err(TableError::io("write", &path))
}
