//! Quantities and names as people read them.

use std::fmt;

/// `text` with every control but the line end spelt out, so that no terminal acts on a file's name.
pub(crate) fn printable(text: impl fmt::Display) -> String {
    let shown = |c: char| match c.is_control() && c != '\n' {
        true => c.escape_default().to_string(),
        false => c.into(),
    };
    text.to_string().chars().map(shown).collect()
}

/// A size, printed in decimal units: `3.12 GB`.
pub(crate) struct ByteSize(pub u64);

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.0 as f64;
        f.pad(&match self.0 {
            ..1_000_000 => format!("{:.0} kB", bytes / 1e3),
            1_000_000..1_000_000_000 => format!("{:.0} MB", bytes / 1e6),
            _ => format!("{:.2} GB", bytes / 1e9),
        })
    }
}
