//! A position drawn for the terminal.
//!
//! It prints with colours, so write it to an `anstream` stream, which takes them out under
//! `NO_COLOR` and in a pipe. Nothing is shown by colour alone.

use std::fmt;

use anstyle::{AnsiColor, Style};

use crate::review::conversion;
use crate::rules::{Point, PointSet, Position, Side};
use crate::table::Outcome;

/// Columns and rows from one file or rank to the next.
const STEP: (usize, usize) = (4, 2);
const FAINT: Style = Style::new().dimmed();
const HIGHLIGHT: Style = AnsiColor::Green.on_default().bold();

/// The colour of a side's men and name.
pub(super) const fn side_style(side: Side) -> Style {
    [AnsiColor::Yellow, AnsiColor::Blue][side as usize].on_default().bold()
}

/// The colour of an outcome.
pub(super) const fn outcome_style(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Win => AnsiColor::Green.on_default(),
        Outcome::Draw => Style::new(),
        Outcome::Loss => AnsiColor::Red.on_default(),
    }
}

/// The board with its coordinates, and beside it each side's men and phase. It ends with a newline.
pub(super) struct TextBoard {
    position: Position,
    highlighted: PointSet,
}

impl TextBoard {
    pub fn new(position: &Position) -> TextBoard {
        TextBoard { position: *position, highlighted: PointSet::EMPTY }
    }

    /// Puts brackets round `points`, such as those of the last move.
    pub fn highlight(self, points: impl IntoIterator<Item = Point>) -> TextBoard {
        TextBoard { highlighted: points.into_iter().collect(), ..self }
    }

    /// The files of the board, and as many ranks.
    fn size(&self) -> usize {
        self.position.board().ranks().len()
    }

    fn grid(&self) -> Vec<Vec<(char, Style)>> {
        let (board, last) = (self.position.board(), self.size() - 1);
        // There is a column on each side for the brackets of a highlight.
        let mut grid = vec![vec![(' ', Style::new()); last * STEP.0 + 3]; last * STEP.1 + 1];
        let place = |point: Point| {
            ((last - usize::from(point.rank())) * STEP.1, usize::from(point.file()) * STEP.0 + 1)
        };
        for &[a, b] in board.edges() {
            let ((top, from), (bottom, to)) = (place(a).min(place(b)), place(a).max(place(b)));
            if top == bottom {
                grid[top][from..=to].fill(('-', FAINT));
            } else {
                let sign = ['\\', '|', '/'][(from.cmp(&to) as isize + 1) as usize];
                for row in &mut grid[top + 1..bottom] {
                    row[(from + to) / 2] = (sign, FAINT);
                }
            }
        }
        for point in board.points() {
            let (row, column) = place(point);
            let man = match self.position.owner(point) {
                Some(side) => (['W', 'B'][side as usize], side_style(side)),
                None => ('.', Style::new()),
            };
            let [before, after] = match self.highlighted.contains(point) {
                true => [('[', HIGHLIGHT), (']', HIGHLIGHT)],
                false => [(' ', Style::new()); 2],
            };
            grid[row][column - 1..=column + 1].copy_from_slice(&[before, man, after]);
        }
        grid
    }

    fn caption(&self, row: usize) -> Option<String> {
        let position = &self.position;
        let going_on = position.ending(crate::rules::DrawLimit::NONE).is_none();
        let men = |side: Side| {
            let style = side_style(side);
            let (on_board, hand) = (position.men(side).len(), position.hand(side));
            let phase = match (going_on, hand > 0 && position.may_move(side)) {
                (false, _) => String::new(),
                (true, false) => format!(", {}", position.phase(side)),
                (true, true) if position.flies(side) => ", placing or flying".into(),
                (true, true) => ", placing or moving".into(),
            };
            format!("{style}{side}{style:#}: {on_board} on the board, {hand} in hand{phase}")
        };
        match row {
            0 => Some(men(Side::White)),
            1 => Some(men(Side::Black)),
            3 if position.owes_capture() => Some(format!("{} to take a man", position.turn())),
            3 if going_on => Some(format!("{} to move", position.turn())),
            4 if position.quiet_plies() > 0 => Some(format!(
                "Plies without {}: {}",
                conversion(position.morris()),
                position.quiet_plies()
            )),
            _ => None,
        }
    }
}

impl fmt::Display for TextBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, cells) in self.grid().iter().enumerate() {
            match row % STEP.1 {
                0 => write!(f, "{} ", self.size() - row / STEP.1)?,
                _ => f.write_str("  ")?,
            }
            let caption = self.caption(row);
            let bare_end = caption.is_none() && cells[cells.len() - 1].0 == ' ';
            for run in cells[..cells.len() - usize::from(bare_end)].chunk_by(|a, b| a.1 == b.1) {
                let (text, style): (String, _) =
                    (run.iter().map(|cell| cell.0).collect(), run[0].1);
                write!(f, "{style}{text}{style:#}")?;
            }
            writeln!(f, "{}", caption.map(|text| format!("   {text}")).unwrap_or_default())?;
        }
        ('a'..).take(self.size()).try_for_each(|file| write!(f, "   {file}"))?;
        writeln!(f)
    }
}
