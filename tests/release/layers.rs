//! Each layer of `src` uses only those above it in the table of `docs/solver.md`.

use std::fs;
use std::path::{Path, PathBuf};

/// The names in the first column of each row.
fn layers() -> Vec<Vec<&'static str>> {
    let (_, table) = include_str!("../../docs/solver.md").split_once("|---|---|\n").unwrap();
    let names = |row: &'static str| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2);
    table.lines().take_while(|row| !row.is_empty()).map(|row| names(row).collect()).collect()
}

/// The Rust files at or under `path`, but for tests.
fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        _ if path.file_stem().unwrap() == "tests" => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it == "rs") => vec![path.into()],
        Err(_) => Vec::new(),
    }
}

#[test]
fn no_layer_uses_one_below_or_beside_it() {
    let (layers, src) = (layers(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let row = |name: &str| layers.iter().position(|row| row.contains(&name));
    for file in sources(&src) {
        let top = Path::new(file.strip_prefix(&src).unwrap().iter().next().unwrap());
        let own = top.file_stem().unwrap().to_str().unwrap();
        if ["lib", "main"].contains(&own) {
            continue;
        }
        let own_row = row(own).unwrap_or_else(|| panic!("the table lacks {own}"));
        let text = fs::read_to_string(&file).unwrap();
        let code = text.lines().take_while(|line| !line.starts_with("mod tests {"));
        for line in code.filter(|line| !line.trim_start().starts_with("//")) {
            for path in line.split("crate::").skip(1) {
                let used = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                let is_allowed = used == own || row(used).is_some_and(|row| row < own_row);
                assert!(is_allowed, "{}: {line}", file.display());
            }
        }
    }
}
