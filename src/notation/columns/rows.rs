//! A text cut into rows and cells, and where its header is.

use std::ops::Range;

use super::Holds;
use crate::notation::ReadError;
use crate::notation::lexer::{Lexer, Token};
use crate::notation::text::{Cursor, excerpt, tidy};
use crate::notation::words::Spelling;

/// The rows that a table is known by, and the bytes that they may take.
const SAMPLE: (usize, usize) = (64, 1 << 18);
/// Stands for the delimiter of a text whose rows are one cell each.
pub(super) const NONE: u8 = 0;

/// A row that is not empty.
pub(super) struct TableRow {
    pub cells: csv::StringRecord,
    /// What each cell holds. It is filled in for the rows of a sample.
    pub holds: Vec<Holds>,
    /// Its first line, from 1.
    pub line: usize,
    pub bytes: Range<usize>,
}

impl TableRow {
    pub fn cell(&self, column: usize) -> &str {
        let cell = self.cells.get(column).unwrap_or_default().trim();
        // A column with a gap is often written as decimals.
        cell.strip_suffix(".0")
            .filter(|it| it.bytes().all(|sign| sign.is_ascii_digit()))
            .unwrap_or(cell)
    }

    pub fn held(&self, column: usize) -> Holds {
        self.holds.get(column).copied().unwrap_or(Holds::Nothing)
    }

    pub fn has_play(&self) -> bool {
        self.holds.iter().any(|it| it.is_moves() || *it == Holds::Position)
    }

    /// Whether a move is named anywhere in a cell, even among words.
    pub fn names_a_move(&self, column: usize) -> bool {
        let mut lexemes = Lexer::new(Cursor::new(self.cell(column)));
        lexemes
            .any(|it| matches!(it.token, Token::Move(_, spelling) if spelling != Spelling::Numbers))
    }

    pub fn classified(self) -> TableRow {
        TableRow {
            holds: (0..self.cells.len()).map(|at| Holds::of(self.cell(at))).collect(),
            ..self
        }
    }

    /// The column whose cell is one of `names`, whatever its case, blanks and signs.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        let key = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let names: Vec<String> = names.iter().map(|name| key(name)).collect();
        self.cells.iter().position(|cell| names.contains(&key(cell)))
    }
}

/// The rows of `text`, without any Markdown fence around them.
pub(super) fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = TableRow> + Send {
    let mut builder = csv::ReaderBuilder::new();
    let builder = builder.has_headers(false).flexible(true).delimiter(delimiter);
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut line, mut end) = (1, 0);
    // The crate counts no line that ends in a CR alone.
    let lines = |text: &str| text.matches(['\r', '\n']).count() - text.matches("\r\n").count();
    let next = move || {
        let mut cells = csv::StringRecord::new();
        reader.read_record(&mut cells).ok().filter(|&is_read| is_read)?;
        let taken = &text[end..reader.position().byte() as usize];
        let start = end + taken.len() - taken.trim_start_matches(['\r', '\n']).len();
        let bytes = start..start + taken.trim_matches(['\r', '\n']).len();
        let first = line + lines(&text[end..start]);
        (line, end) = (first + lines(&text[bytes.clone()]), bytes.end);
        Some(TableRow { cells, holds: Vec::new(), line: first, bytes })
    };
    std::iter::from_fn(next).filter(|row| {
        row.cells.iter().any(|cell| !cell.trim().is_empty()) && !row.cell(0).starts_with("```")
    })
}

/// The first rows of a text, cut at one delimiter.
pub(super) struct TableSample {
    pub delimiter: u8,
    pub sample: Vec<TableRow>,
}

impl TableSample {
    /// `text` as it would be under each delimiter that it has.
    pub fn readings(text: &str) -> impl Iterator<Item = TableSample> {
        let head = &text[..text.floor_char_boundary(SAMPLE.1)];
        // After a blank, a semicolon opens a comment.
        let has = |&sign: &u8| {
            head.split(char::from(sign)).rev().skip(1).any(|it| sign != b';' || !it.ends_with(' '))
        };
        let signs = [b'\t', b';', b','].into_iter().filter(has);
        signs.map(move |sign| TableSample::new(head, sign)).filter(|table| !table.cuts_a_note())
    }

    /// Whether a comment or a variation runs from one cell into another, as it does in running text.
    fn cuts_a_note(&self) -> bool {
        let cuts = |rows: &[TableRow], open: char, close: char| {
            let mut cells = rows.iter().flat_map(|row| &row.cells);
            cells.any(|cell| cell.rfind(open) > cell.rfind(close))
                && cells.any(|cell| cell.split(open).next().is_some_and(|it| it.contains(close)))
        };
        let cuts_a_comment = |row: &TableRow| {
            (1..row.cells.len())
                .any(|at| row.cell(at - 1).contains(" ;") && row.names_a_move(at - 1))
        };
        cuts(&self.sample, '{', '}')
            || self.sample.chunks(1).any(|row| cuts(row, '(', ')') || cuts_a_comment(&row[0]))
    }

    /// `text` as a table of one column.
    pub fn lines(text: &str) -> TableSample {
        TableSample::new(&text[..text.floor_char_boundary(SAMPLE.1)], NONE)
    }

    fn new(text: &str, delimiter: u8) -> TableSample {
        TableSample {
            delimiter,
            sample: rows(text, delimiter).take(SAMPLE.0).map(TableRow::classified).collect(),
        }
    }

    /// The header of the rows from `first` on: the row before, if it is words and about as wide.
    pub fn header(&self, first: usize) -> Option<&TableRow> {
        let width = |row: &TableRow| row.holds.iter().filter(|&&it| it != Holds::Nothing).count();
        let row = &self.sample[first.checked_sub(1)?];
        let has_cells = self.sample[first..].iter().any(|row| row.cells.len() > 1);
        // A column of the rows' own names may have no cell above it.
        let covers = self.sample.get(first).is_none_or(|next| row.cells.len() + 1 >= width(next));
        let is_wide = width(row) > 1 && has_cells && covers || self.delimiter == NONE;
        (is_wide
            && !row.cell(0).starts_with('[')
            && !row.has_play()
            && row.holds.contains(&Holds::Text))
        .then_some(row)
    }

    /// The header that has the columns with these `names`, unless they are all numbers, and the
    /// index of each.
    pub fn find(&self, names: &[String]) -> Option<(Option<usize>, Vec<usize>)> {
        let number = |name: &String| name.parse::<usize>().ok()?.checked_sub(1);
        if let Some(columns) = names.iter().map(number).collect::<Option<Vec<_>>>() {
            let has_all = |row: &TableRow| columns.iter().all(|&column| column < row.cells.len());
            return self.sample.iter().any(has_all).then_some((None, columns));
        }
        self.sample.iter().enumerate().find_map(|(index, row)| {
            let columns = names.iter().map(|name| number(name).or_else(|| row.column(&[name])));
            Some((Some(index), columns.collect::<Option<_>>()?))
        })
    }
}

/// The columns of `rows` in which more than half of the cells are `wanted`.
pub(super) fn mostly(rows: &[TableRow], wanted: impl Fn(Holds) -> bool) -> Vec<usize> {
    let width = rows.iter().map(|row| row.holds.len()).max().unwrap_or(0);
    let count = |column| rows.iter().filter(|row| wanted(row.held(column))).count();
    (0..width).filter(|&column| 2 * count(column) > rows.len()).collect()
}

pub(super) fn no_such_column(names: &[String]) -> ReadError {
    ReadError::syntax(format_args!("there is no column \"{}\"", excerpt(&names.join(","))))
}

/// The error for a table in which any of `columns` may be meant.
pub(super) fn ambiguous(
    columns: &[usize],
    header: Option<&TableRow>,
    first: &TableRow,
) -> ReadError {
    let name = |&column: &usize| match header.map(|row| tidy(row.cell(column))) {
        Some(name) if !name.is_empty() => format!("{} ({})", column + 1, excerpt(&name)),
        _ => (column + 1).to_string(),
    };
    let names: Vec<String> = columns.iter().take(8).map(name).collect();
    let cause = format_args!(
        "the columns {} of this table may each hold moves or positions; name the column that is \
         meant, or a score sheet's two (--column)",
        names.join(" and ")
    );
    ReadError::syntax(cause).on_line(first.line)
}
