//! Positions that arrive a piece at a time, as a plain list or as a table.

use std::sync::Arc;

use super::rows::{NONE, TableSample};
use super::{Columns, RowEntry, TableLayout};
use crate::notation::ReadError;

/// The most bytes of a header, or of a row whose quotes are open, that wait for more.
const MOST_HELD: usize = 1 << 16;

/// The entries of a stream. In a plain list every line is one, even an empty line. In a table the
/// title, the header and empty rows are none.
pub(crate) struct EntryStream {
    columns: Columns,
    plain: Arc<TableLayout>,
    /// How the rows are read, once the first has come. A plain list has no layout.
    layout: Option<Option<Arc<TableLayout>>>,
    held: String,
    /// The lines before `held`.
    lines: usize,
}

impl EntryStream {
    pub fn new(columns: Columns) -> EntryStream {
        let plain = Arc::new(TableLayout::of_lines(&columns));
        EntryStream { columns, plain, layout: None, held: String::new(), lines: 0 }
    }

    /// The entries that `piece` completes. It is whole lines that end in LF, or none at the end of
    /// the stream.
    pub fn take(&mut self, piece: Option<&str>) -> Result<Vec<RowEntry>, ReadError> {
        let mut text = std::mem::take(&mut self.held) + piece.unwrap_or_default();
        let may_wait = |rest: &str| piece.is_some() && rest.len() <= MOST_HELD;
        let mut head = 0;
        if self.layout.is_none() {
            let has_rows =
                TableSample::readings(&text).chain([TableSample::lines(&text)]).any(|table| {
                    table.sample.iter().any(|row| row.has_play() || row.cell(0).starts_with("{\""))
                });
            let last = text.trim_end().lines().next_back().unwrap_or_default();
            if !has_rows
                && (TableLayout::is_header(last, &self.columns) || !self.columns.named.is_empty())
            {
                self.held = text.clone();
                if may_wait(&text) || self.columns.named.is_empty() && piece.is_none() {
                    return Ok(Vec::new());
                }
                self.held.clear();
            }
            let found = match TableLayout::find(&text, &self.columns) {
                // One line is refused by itself, and more may follow it.
                Err(_) if self.columns.named.is_empty() && text.lines().count() == 1 => None,
                found => found?,
            };
            // A bad line above positions that stand alone is no title.
            let found = found.filter(|it| it.delimiter != Some(NONE) || it.head > 0);
            head = found.as_ref().map_or(0, |layout| layout.head);
            self.layout = (has_rows || found.is_some()).then(|| found.map(Arc::new));
        }
        let before = self.lines;
        let mut entries: Vec<RowEntry> = match self.layout.clone().flatten() {
            Some(layout) => {
                let open = layout.open_row(&text).filter(|&start| may_wait(&text[start..]));
                self.held = text.split_off(open.unwrap_or(text.len()));
                layout.entries_from(&text, head).collect()
            }
            None => {
                let entry = |(line, text)| self.plain.entry(line, text, std::iter::empty());
                (1..).zip(text.lines()).map(entry).collect()
            }
        };
        self.lines += text.lines().count();
        entries.iter_mut().for_each(|entry| entry.line += before);
        Ok(entries)
    }
}

impl TableLayout {
    /// Where the last row of `text` starts, if it has a cell whose quotes are still open.
    fn open_row(&self, text: &str) -> Option<usize> {
        let delimiter = self.delimiter.filter(|_| text.contains('"'))?;
        let last = super::rows::rows(text, delimiter).last()?;
        let is_open = last.cells.iter().next_back()?.ends_with('\n')
            && text[last.bytes.clone()].matches('"').count() % 2 == 1;
        is_open.then_some(last.bytes.start)
    }
}
