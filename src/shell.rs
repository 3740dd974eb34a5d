//! Paths as words of a command that the user is told to run.

use std::path::Path;

/// `path`, quoted for this system's shells where it needs to be.
pub(crate) fn word(path: &Path) -> String {
    let path = crate::units::printable(path.display());
    if cfg!(windows) {
        for_windows(&path)
    } else {
        shlex::try_quote(&path).unwrap_or_default().into()
    }
}

/// A path there holds no double quote, and cmd.exe reads no other kind. A backslash before the
/// closing one would escape it, so those are doubled.
fn for_windows(path: &str) -> String {
    if path.chars().all(|c| c.is_alphanumeric() || r"\/:._-".contains(c)) {
        return path.into();
    }
    format!("\"{path}{}\"", &path[path.trim_end_matches('\\').len()..])
}

#[test]
fn a_path_stays_one_word_on_windows() {
    assert_eq!(for_windows(r"D:\tables\"), r"D:\tables\");
    assert_eq!(for_windows("my game.pgn"), r#""my game.pgn""#);
    assert_eq!(for_windows(r"D:\R&D\"), r#""D:\R&D\\""#);
}
