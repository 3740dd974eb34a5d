//! A table with a position or a game in each row: which column holds it, and what the others say of it.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::rows::{NONE, TableRow, TableSample, ambiguous, mostly, no_such_column, rows};
use super::{Columns, Holds, board};
use crate::notation::block::Block;
use crate::notation::games::Passes;
use crate::notation::pgn::ROSTER;
use crate::notation::words::side_named;
use crate::notation::{ReadError, Reader, Record};
use crate::rules::{Position, Rule, Stated};

/// What the column with the positions or the games is often called.
pub(super) const NAMES: [&str; 11] = [
    "position",
    "positions",
    "fen",
    "board",
    "moves",
    "pgn",
    "game",
    "games",
    "stellung",
    "züge",
    "partie",
];

/// How the rows of a table are read.
pub(super) struct TableLayout {
    /// There is none for JSON Lines.
    pub delimiter: Option<u8>,
    /// The bytes above the first row: a title and a header.
    pub head: usize,
    column: usize,
    /// The header's cell above that column.
    name: Option<String>,
    /// The columns that hold a rule, and those that hold a tag.
    rules: Vec<(usize, Rule)>,
    tags: Vec<(usize, String)>,
    /// The rules that the title states.
    title: Block,
    columns: Columns,
}

/// One row's position or game, before it is read.
pub(crate) struct RowEntry {
    pub line: usize,
    text: Result<String, ReadError>,
    stated: Stated,
    tags: Vec<(String, String)>,
    layout: Arc<TableLayout>,
}

fn object(line: &str) -> Option<Map<String, Value>> {
    serde_json::from_str(line).ok()
}

fn rule_in(column: &str) -> Option<Rule> {
    Rule::all().find(|rule| rule.column().eq_ignore_ascii_case(column))
}

impl TableLayout {
    /// For a text whose lines are one cell each.
    pub fn of_lines(columns: &Columns) -> TableLayout {
        let (rules, tags, title, columns) = (vec![], vec![], Block::default(), columns.clone());
        TableLayout {
            delimiter: Some(NONE),
            head: 0,
            column: 0,
            name: None,
            rules,
            tags,
            title,
            columns,
        }
    }

    /// Whether `line` can only be a header, though no row has come yet.
    pub fn is_header(line: &str, columns: &Columns) -> bool {
        let names: Vec<&str> =
            NAMES.into_iter().chain(columns.named.iter().map(|it| &**it)).collect();
        let mut tables = TableSample::readings(line).chain([TableSample::lines(line)]);
        tables.any(|it| it.sample.iter().any(|row| !row.has_play() && row.column(&names).is_some()))
    }

    /// The layout of `text`, if it is such a table.
    pub fn find(text: &str, columns: &Columns) -> Result<Option<TableLayout>, ReadError> {
        let first = text.trim_start().lines().next().unwrap_or_default();
        let key = columns.named.first().map_or(NAMES[0], String::as_str);
        if object(first).is_some_and(|fields| fields.get(key).is_some_and(Value::is_string)) {
            let name = Some(key.to_owned());
            return Ok(Some(TableLayout {
                delimiter: None,
                name,
                ..TableLayout::of_lines(columns)
            }));
        }
        if columns.named.len() > 1 {
            return Ok(None);
        }
        // A board's signs may have a delimiter between them.
        let lines = TableSample::lines(text);
        let first = lines.sample.iter().find(|row| row.has_play());
        if first.is_some_and(|row| board::signs(row.cell(0)).is_some_and(|it| it.is_spread)) {
            let head = first.map_or(0, |row| row.bytes.start);
            return Ok(Some(TableLayout { head, ..TableLayout::of_lines(columns) }));
        }
        for table in TableSample::readings(text).chain([lines]) {
            if let Some((first, column)) = choose(&table, &columns.named)? {
                return TableLayout::new(text, &table, first, column, columns).map(Some);
            }
        }
        if columns.named.is_empty() { Ok(None) } else { Err(no_such_column(&columns.named)) }
    }

    fn new(
        text: &str,
        table: &TableSample,
        first: usize,
        column: usize,
        columns: &Columns,
    ) -> Result<TableLayout, ReadError> {
        let header = table.header(first);
        let start = |row: Option<&TableRow>| row.map_or(text.len(), |row| row.bytes.start);
        let mut layout = TableLayout {
            delimiter: Some(table.delimiter),
            head: start(table.sample.get(first)),
            column,
            name: header.map(|row| row.cell(column).to_owned()),
            ..TableLayout::of_lines(columns)
        };
        let is_titled = table.delimiter == NONE || header.is_none();
        layout.title.read(&text[..if is_titled { layout.head } else { start(header) }], 1, true)?;
        let has_games = table.sample.get(first).is_some_and(|row| row.held(column).is_moves());
        for (index, name) in
            header.iter().flat_map(|row| row.cells.iter().map(str::trim).enumerate())
        {
            let side = side_named(name).map(|side| side.to_string());
            let tag = ROSTER.iter().map(|tag| tag.0).find(|tag| tag.eq_ignore_ascii_case(name));
            let tag = side.or(tag.map(str::to_owned)).filter(|_| has_games);
            layout.tags.extend(tag.map(|tag| (index, tag)));
            layout.rules.extend(rule_in(name).or(Rule::named(name)).map(|rule| (index, rule)));
        }
        Ok(layout)
    }

    /// The rows of `text`, which is the one that this layout was found in.
    pub fn entries(self, text: &str) -> impl Iterator<Item = RowEntry> + Send {
        let head = self.head;
        Arc::new(self).entries_from(text, head)
    }

    /// The rows of `text` from the byte `head` on. A header that comes again is left out.
    pub fn entries_from(
        self: Arc<TableLayout>,
        text: &str,
        head: usize,
    ) -> Box<dyn Iterator<Item = RowEntry> + Send + '_> {
        let Some(delimiter) = self.delimiter else {
            let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
            return Box::new(lines.map(move |(line, text)| self.json_entry(line, text)));
        };
        let rows = rows(text, delimiter).filter(move |row| row.bytes.start >= head);
        Box::new(rows.filter_map(move |row| {
            let text = row.cell(self.column);
            (self.name.as_deref() != Some(text)).then_some(())?;
            let rules = self.rules.iter().map(|&(column, rule)| (rule, row.cell(column).into()));
            let tags =
                self.tags.iter().map(|(column, tag)| (tag.clone(), row.cell(*column).into()));
            let mut entry = RowEntry { tags: tags.collect(), ..self.entry(row.line, text, rules) };
            if text.is_empty() {
                let cause = format_args!("this row has nothing in column {}", self.column + 1);
                entry.text = Err(ReadError::syntax(cause));
            }
            Some(entry)
        }))
    }

    fn json_entry(self: &Arc<TableLayout>, line: usize, text: &str) -> RowEntry {
        let fields = object(text).unwrap_or_default();
        let as_text =
            |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let rules =
            fields.iter().filter_map(|(name, value)| Some((rule_in(name)?, as_text(value))));
        let cell = self.name.as_ref().and_then(|name| fields.get(name)?.as_str());
        self.entry(line, cell.unwrap_or(text), rules)
    }

    pub fn entry(
        self: &Arc<TableLayout>,
        line: usize,
        cell: &str,
        rules: impl Iterator<Item = (Rule, String)>,
    ) -> RowEntry {
        let mut stated = Stated::default();
        let read = rules
            .filter(|(_, value)| !value.is_empty())
            .try_for_each(|(rule, value)| stated.read_tag(rule.row().name, &value));
        let text = read.map(|()| cell.to_owned());
        RowEntry { line, text, stated, tags: Vec::new(), layout: self.clone() }
    }
}

/// The first row of `table` that holds a position or a game, and the column that does.
fn choose(table: &TableSample, named: &[String]) -> Result<Option<(usize, usize)>, ReadError> {
    let first = table.sample.iter().position(TableRow::has_play);
    if !named.is_empty() {
        let first = |header: Option<usize>| header.map(|it| it + 1).or(first).unwrap_or(0);
        return Ok(table.find(named).map(|(header, columns)| (first(header), columns[0])));
    }
    let Some(first) = first else { return Ok(None) };
    let (header, rows) = (table.header(first), &table.sample[first..]);
    let is_called = |column: usize| {
        header.is_some_and(|row| NAMES.iter().any(|name| row.column(&[name]) == Some(column)))
    };
    // Numbered moves that do not begin a game go on from the cell or the row before.
    let goes_on = |holds: &Holds| matches!(holds, Holds::Moves { bare: false, begins: false, .. });
    let moves = mostly(rows, Holds::is_moves);
    let mut games = mostly(rows, Holds::is_game);
    // Under such a name two plies are a game too.
    let has_two = |&at: &usize| {
        rows.iter().any(|row| matches!(row.held(at), Holds::Moves { plies: 2.., .. }))
    };
    let is_list = |at: usize| rows.iter().any(|row| goes_on(&row.held(at)));
    games
        .extend(moves.iter().filter(|&&at| is_called(at) && !is_list(at)).filter(|it| has_two(it)));
    let Some(&column) = games.first() else { return Ok(None) };
    let (row, holds) = (&rows[0], rows[0].held(column));
    let others = |row: &'_ TableRow| {
        let cells = row.holds.clone().into_iter().enumerate();
        cells.filter(move |&(at, it)| at != column && it != Holds::Nothing).map(|(_, it)| it)
    };
    if table.delimiter == NONE {
        let has_positions = rows.iter().all(|row| !row.held(0).is_moves());
        let is_table = board::signs(row.cell(0)).is_some() || is_called(0) && has_positions;
        return Ok(is_table.then_some((first, 0)));
    } else if header.is_some_and(|row| row.column(&[&Rule::Men.column()]).is_some()) {
        // What `export` writes has a puzzle's lines beside its position.
        games.truncate(1);
    } else if !is_called(column) {
        // A delimiter that stands between moves, or before a remark, makes no table.
        let is_remark =
            rows.len() == 1 && holds.is_moves() && others(row).all(|it| it == Holds::Text);
        let with_others =
            rows.iter().filter(|row| row.held(column).is_game() && others(row).count() > 0);
        let is_alone = 2 * with_others.count() <= rows.len();
        let is_mixed = rows.iter().any(|row| row.held(column).is_moves()) != holds.is_moves();
        let is_cut = holds.is_moves() && row.holds.iter().any(goes_on);
        if column == 0 && (is_remark || is_alone) || is_mixed || is_cut {
            return Ok(None);
        }
        // The cell after numbered points may be one more of them.
        let is_numbered = holds.is_moves() && !holds.is_named();
        let is_point = is_numbered && matches!(row.held(column + 1), Holds::Number(1..=24));
        games.extend(
            mostly(rows, Holds::is_named).into_iter().chain(is_point.then_some(column + 1)),
        );
    }
    games.sort_unstable();
    games.dedup();
    match games[..] {
        [column] => Ok(Some((first, column))),
        _ => Err(ambiguous(&games, header, row)),
    }
}

impl RowEntry {
    /// The cell, with a board of 24 signs in our notation.
    fn text(&self) -> Result<String, ReadError> {
        let text = self.text.clone()?;
        board::signs(&text)
            .map_or(Ok(text.clone()), |it| it.position(self.layout.columns.order.as_ref()))
    }

    pub(super) fn read(&self, reader: Reader) -> Result<Record, ReadError> {
        let title = &self.layout.title;
        let settings = Block { stated: self.stated.or(title.stated), ..title.clone() };
        let read = self.text().and_then(|text| Passes::new(&text, reader, settings).only());
        let mut record = Record { span: None, ..read.map_err(|error| error.in_row(self.line))? };
        for (name, value) in self.tags.iter().filter(|(_, value)| !value.is_empty()) {
            if record.tag(name).is_none_or(|known| ROSTER.iter().any(|tag| tag.1 == known)) {
                record = record.with_tag(name, value);
            }
        }
        Ok(record)
    }

    /// Its position, with any record that it is the end of. Errors name no line.
    pub fn position(&self, reader: Reader) -> Result<(Position, Option<Record>), ReadError> {
        let is_usual = self.layout.title == Block::default()
            && self.stated.agree(reader.asked, ["", ""]).is_ok()
            && self.tags.is_empty();
        if is_usual {
            return reader.position_in_game(&self.text()?);
        }
        let record = self.read(reader).map_err(ReadError::without_line)?;
        Ok((record.current_position(), Some(record)))
    }

    /// The cell as it was written.
    pub fn written(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }
}
