//! A score sheet: a row for each move, with a column for each player, or a row for each ply.

use super::rows::{TableRow, TableSample, ambiguous, mostly, no_such_column, rows};
use super::{Columns, Holds};
use crate::notation::ReadError;
use crate::notation::text::tidy;
use crate::notation::words::side_named;
use crate::rules::Side;

/// Which columns of a sheet hold what.
struct SheetColumns {
    /// Its first row of moves among those of the sample.
    first: usize,
    plies: Vec<usize>,
    /// The column that numbers the rows.
    counter: Option<usize>,
    /// The column that says which game a row is of.
    game: Option<usize>,
}

fn is_ply(holds: Holds) -> bool {
    matches!(holds, Holds::Moves { plies: 1, bare: true, .. } | Holds::Number(1..=24))
}

/// If `text` is a score sheet, the same with each of its rows as numbered moves, line for line.
pub(super) fn as_moves(text: &str, columns: &Columns) -> Result<Option<String>, ReadError> {
    for table in TableSample::readings(text) {
        if let Some(sheet) = SheetColumns::find(&table, &columns.named)? {
            return Ok(Some(sheet.rewrite(text, &table)));
        }
    }
    if columns.named.is_empty() { Ok(None) } else { Err(no_such_column(&columns.named)) }
}

impl SheetColumns {
    fn find(table: &TableSample, named: &[String]) -> Result<Option<SheetColumns>, ReadError> {
        let is_row = |row: &TableRow| {
            let cells = row.holds.iter().filter(|&&it| it != Holds::Nothing);
            cells.count() > 1 && row.holds.iter().any(|&it| is_ply(it))
        };
        // A title may have a number in it, so a header is looked for first.
        let is_header =
            |row: &TableRow| row.cells.iter().filter_map(|it| side_named(it.trim())).count() == 2;
        let below = table.sample.iter().position(is_header).map_or(0, |header| header + 1);
        let Some(first) = (below..table.sample.len()).find(|&it| is_row(&table.sample[it])) else {
            return Ok(None);
        };
        if table.sample[..first].iter().any(|row| row.holds.iter().any(|it| it.is_named())) {
            return Ok(None);
        }
        let end = table.sample.iter().rposition(is_row).unwrap_or(first);
        let (header, rows) = (table.header(first), &table.sample[first..=end]);
        let called = |names: &[&str]| header?.column(names);
        let is_called_count = |column| {
            called(&["move", "no", "nr", "number", "zug", "turn", "ply", "halbzug"]) == Some(column)
        };
        let counts = |&column: &usize| match [0, 1].map(|i| rows.get(i).map(|row| row.held(column)))
        {
            [Some(Holds::Number(a)), Some(Holds::Number(b))] => {
                b == a + 1 && (a <= 1 || is_called_count(column))
            }
            [Some(Holds::Number(1)), None] => header.is_some(),
            _ => false,
        };
        let numbers = mostly(rows, |it| matches!(it, Holds::Number(_)));
        let by_side = Side::BOTH.map(|side| {
            let column = header?.cells.iter().position(|it| side_named(it.trim()) == Some(side))?;
            rows.iter().any(|row| is_ply(row.held(column))).then_some(column)
        });

        // The last row may stop after its first ply.
        let whole = &rows[..rows.len().saturating_sub(1).max(1)];
        let with_names = mostly(whole, |it| is_ply(it) && it.is_named());
        let played = called(&["move", "played", "zug"]).filter(|it| with_names.contains(it));
        let mut plies = match (by_side, played) {
            _ if !named.is_empty() => match table.find(named) {
                Some((_, columns)) => columns,
                None => return Ok(None),
            },
            ([Some(white), Some(black)], _)
                if white < black || rows[rows.len() - 1].held(black) == Holds::Nothing =>
            {
                vec![white, black]
            }
            // Where the dark men start, they come first and are our White.
            ([Some(white), Some(black)], _) => {
                return Err(ambiguous(&[black, white], header, &rows[0]));
            }
            (_, Some(column)) => vec![column],
            _ => with_names.clone(),
        };
        let is_told = !named.is_empty() || by_side.iter().all(Option::is_some);
        let first_ply = plies.iter().copied().min().unwrap_or(usize::MAX);
        let mut counters = numbers.iter().copied().filter(|&it| it < first_ply).filter(counts);
        let counter = if plies.is_empty() { counters.next() } else { counters.next_back() };
        // Numbers with dots need no columns to tell them from moves.
        let is_plain = |column| header.is_some() || !rows[0].cell(column).ends_with('.');
        if plies.is_empty() && counter.is_some_and(is_plain) {
            plies = mostly(whole, is_ply).into_iter().filter(|&it| Some(it) > counter).collect();
            if plies.len() < 2 {
                return Ok(None);
            }
        }
        // Moves with nothing else beside them but their numbers are running text.
        let is_aside = |(column, &holds): (usize, &Holds)| {
            !plies.contains(&column) && Some(column) != counter && holds != Holds::Nothing
        };
        let asides =
            || rows.iter().flat_map(|row| row.holds.iter().enumerate().filter(|&it| is_aside(it)));
        let is_running = header.is_none()
            && !with_names.is_empty()
            && (asides().any(|(_, it)| it.is_moves())
                || asides().next().is_none()
                || counter.is_none()
                || plies.len() > 2);
        // A title with a comma looks like a header, but leaves moves before its columns or beyond them.
        let remarks =
            plies.last().map_or(0, |last| last + 1)..header.map_or(0, |it| it.cells.len());
        let has_strays = |row: &TableRow| {
            let mut others = (0..row.cells.len()).filter(|at| !plies.contains(at));
            let is_remark =
                |at| remarks.contains(&at) && (counter.is_some() || !row.held(at).is_moves());
            others.any(|at| !is_remark(at) && row.names_a_move(at))
        };
        let is_titled = header.is_some() && played.is_none() && rows.iter().any(has_strays);
        if plies.is_empty() || !is_told && (is_running || is_titled) {
            return Ok(None);
        }
        let has_a_ply_a_row = called(&["ply", "halbzug"]).is_some();
        if !is_told && plies.len() > 2 - usize::from(has_a_ply_a_row) {
            return Err(ambiguous(&plies, header, &rows[0]));
        }
        let game = called(&["game", "game id", "partie"]).filter(|&it| Some(it) != counter);
        Ok(Some(SheetColumns { first, plies, counter, game }))
    }

    fn rewrite(&self, text: &str, table: &TableSample) -> String {
        let header = table.header(self.first);
        let head = header.unwrap_or(&table.sample[self.first]).bytes.start;
        let (mut moves, mut done) = (String::new(), 0);
        let (mut game, mut count) = (String::new(), 0);
        let from = match self.counter.map(|column| table.sample[self.first].held(column)) {
            Some(Holds::Number(0)) => 1,
            _ => 0,
        };
        for row in rows(text, table.delimiter).filter(|row| row.bytes.start >= head) {
            let row = row.classified();
            let number = match self.counter.map(|column| row.held(column)) {
                Some(Holds::Number(number)) => Some(number.saturating_add(from)),
                _ => None,
            };
            let is_header = header.is_some_and(|header| header.cells == row.cells);
            if !is_header && number.is_none() && !self.plies.iter().any(|&it| is_ply(row.held(it)))
            {
                continue;
            }
            // Rows of nothing but delimiters are left out with the rest of what is between rows.
            moves.extend(text[done..row.bytes.start].split_inclusive(['\r', '\n']).map(|line| {
                let rest = line.trim_start_matches(char::from(table.delimiter));
                if rest.trim().is_empty() { rest } else { line }
            }));
            done = row.bytes.end;
            let this = self.game.map_or("", |column| row.cell(column));
            if is_header || std::mem::replace(&mut game, this.to_owned()) != this {
                count = 0;
            }
            if !is_header {
                count += 1;
                moves += &format!("{}.", number.unwrap_or(count));
                moves.extend(
                    self.plies.iter().map(|&column| format!(" {}", tidy(row.cell(column)))),
                );
            }
        }
        moves + &text[done..]
    }
}
