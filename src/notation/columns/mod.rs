//! Tables, as spreadsheets, databases and `merels export` write them: a position or a game in each
//! row, or a score sheet.
//!
//! Commas and semicolons also stand between moves, so a text is a table only if its cells show it.
//! Where they leave open which column is meant, it is refused.

#[cfg(feature = "cli")]
mod batch;
mod board;
mod cell;
mod layout;
mod rows;
mod score_sheet;

#[cfg(feature = "cli")]
pub(crate) use batch::EntryStream;
use board::Order;
use cell::Holds;
#[cfg(feature = "cli")]
pub(crate) use layout::RowEntry;
use layout::TableLayout;
use rows::TableSample;

use super::block::Block;
use super::games::Passes;
use super::lexer::Lexer;
use super::text::Cursor;
use super::{ReadError, Reader, Record};

/// What somebody says of a table, where its cells do not tell.
///
/// ```
/// use merels::notation::{Columns, Reader};
///
/// let text = "played,best\n1. d6 f4,1. d6 d2";
/// assert!(Reader::default().game(text).is_err());
/// let mut games = Reader::default().games_in(text, &Columns::named("best"));
/// assert!(games.next().unwrap()?.to_string().ends_with("1. d6 d2 *\n"));
/// # Ok::<(), merels::notation::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Columns {
    named: Vec<String>,
    order: Option<Order>,
}

impl Columns {
    /// The column that holds the positions or the games, by its name or its number from 1. Two, with
    /// a comma between, are the first player's and the second's on a score sheet.
    pub fn named(names: &str) -> Columns {
        let named = names.split(',').map(str::trim).filter(|name| !name.is_empty());
        Columns { named: named.map(str::to_owned).collect(), order: None }
    }

    /// Reads boards of 24 letters or numbers, whose points are in the order of `points`. That may go
    /// on with the side to move and the hands, for boards that give none: `a7 d7 … g1 w 0 0`.
    ///
    /// # Errors
    ///
    /// `points` does not name each point once.
    pub fn with_points(self, points: &str) -> Result<Columns, ReadError> {
        Ok(Columns { order: Some(points.parse()?), ..self })
    }
}

type RowGames<'a> = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send + 'a>;

/// The games of `text`, unless it is running text.
pub(super) fn games<'a>(
    text: &'a str,
    reader: Reader,
    columns: &Columns,
) -> Result<Option<RowGames<'a>>, ReadError> {
    if columns.named.is_empty() && is_one_cell(text) {
        return Ok(None);
    }
    let layout = match TableLayout::find(text, columns)? {
        Some(layout) => layout,
        None if let Some(moves) = score_sheet::as_moves(text, columns)? => {
            let games = Passes::new(&moves, reader, Block::default());
            let games = games.map(|game| game.map(|game| Record { span: None, ..game }));
            return Ok(Some(Box::new(games.collect::<Vec<_>>().into_iter())));
        }
        None if has_a_game_a_line(text, reader)? => TableLayout::of_lines(columns),
        None => return Ok(None),
    };
    Ok(Some(Box::new(layout.entries(text).map(move |entry| entry.read(reader)))))
}

/// Whether `text` is one line in a known notation. Those come by the million, and need no closer look.
fn is_one_cell(text: &str) -> bool {
    let text = text.trim();
    let is_position = || Lexer::new(Cursor::new(text)).next().is_some_and(|it| it.written == text);
    !text.contains(['\n', '\r', '\t'])
        && !text.starts_with('{')
        && board::signs(text).is_none()
        && (!text.contains([';', ',']) || is_position())
}

/// Whether `text` is a table of positions or of games.
pub(crate) fn is_table(text: &str) -> bool {
    let columns = Columns::default();
    !matches!(TableLayout::find(text, &columns), Ok(None))
        || !matches!(score_sheet::as_moves(text, &columns), Ok(None))
}

/// Whether each line is a game by itself, as `convert --to moves` writes them. With no move numbers
/// and no results, only the rules tell those from one game whose lines are wrapped.
fn has_a_game_a_line(text: &str, reader: Reader) -> Result<bool, ReadError> {
    let table = TableSample::lines(text);
    let is_headed = table.sample.first().is_some_and(|row| row.column(&layout::NAMES).is_some());
    let is_game = |row: &&rows::TableRow| {
        row.holds[0].is_game() || is_headed && matches!(row.holds[0], Holds::Moves { plies: 2, .. })
    };
    let lines: Vec<_> = table.sample.iter().filter(|row| row.has_play()).collect();
    let is_bare = |row: &&rows::TableRow| matches!(row.holds[0], Holds::Moves { bare: true, .. });
    if lines.len() < 2 || !lines.iter().all(is_bare) || !lines.iter().any(is_game) {
        return Ok(false);
    }
    let read = |text: &str| Passes::new(text, reader, Block::default()).only().is_ok();
    let games = lines.iter().filter(|row| read(row.cell(0))).count();
    match games {
        _ if 2 * games <= lines.len() => Ok(false),
        _ if !read(text) => Ok(true),
        _ if games < lines.len() => Ok(false),
        _ => Err(ReadError::syntax(
            "this may be one game, or a game on each line; number the moves, end each game with a \
             result such as *, or say that each line is one (--column 1)",
        )),
    }
}
