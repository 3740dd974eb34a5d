//! Paths and other users' text as a terminal shows them, and as words of a command to run.

use std::path::Path;

/// `text` with every control but the line end spelt out, so that no terminal acts on it.
pub(crate) fn printable(text: &str) -> String {
    let shown = |c: char| match c.is_control() && c != '\n' {
        true => c.escape_default().to_string(),
        false => c.into(),
    };
    text.chars().map(shown).collect()
}

/// `path`, quoted for this system's shells where it needs to be.
pub(crate) fn word(path: &Path) -> String {
    let path = printable(&path.to_string_lossy());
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
