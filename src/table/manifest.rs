//! The list of a root's files, for readers that cannot list a folder. `docs/format.md` specifies it.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use super::catalog::{all_among, entries, files_of, folder, folder_name};
use super::format::{HEADER_LEN, TableId};
use super::parts::table_name;
use super::reader::TableFile;
use super::{TableError, TableSet};
use crate::staged::Staged;

pub(crate) const MANIFEST: &str = "merels-pack.json";

/// Lists every table under `root`. With none, there is no manifest either.
pub(crate) fn write_manifest(root: &Path) -> Result<(), TableError> {
    let mut folders = Vec::new();
    for TableSet { rule_set, .. } in TableSet::list(root)? {
        let (there, mut files) = (entries(&folder(root, rule_set))?, Vec::new());
        let ids = all_among(rule_set, &there);
        let named: HashMap<String, TableId> = ids.iter().map(|&id| (id.file_name(), id)).collect();
        for (name, entry) in files_of(&ids, &there) {
            let header = *TableFile::open(root, named[table_name(name)])?.header();
            let checksum = crc32fast::hash(&header.to_bytes()[..HEADER_LEN - 4]);
            let file = fs::metadata(entry.path()).map_err(TableError::io("read", &entry.path()))?;
            files.push(format!("\"{name}\":[{},{checksum}]", file.len()));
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
