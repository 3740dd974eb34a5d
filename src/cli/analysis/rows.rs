//! The rows of `export` and `probe --to`. Each column's name gives its point of view and its unit, and each
//! row carries its rule set, so that a row means the same wherever it is copied to.

use anyhow::Result;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::rules::{Morris, Move, Position, RuleSet, Side};
use crate::sample::filter::{Label, images};
use crate::table::{Outcome, RankedMove};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Form {
    /// With a header; with --moves, a row for each move
    Csv,
    /// JSON Lines: an object for each position
    Jsonl,
}

#[derive(serde::Serialize)]
#[serde(untagged)]
pub(super) enum Cell {
    Position(Position),
    Move(Option<Move>),
    Side(Side),
    Outcome(Option<Outcome>),
    Number(Option<u32>),
    Text(String),
}

pub(super) type Column = (&'static str, fn(&Label, RuleSet) -> Cell);
type MoveColumn = (&'static str, fn(Option<&RankedMove>) -> Cell);

fn count(number: usize) -> Cell {
    Cell::Number(number.try_into().ok())
}

const COLUMNS: [Column; 12] = [
    ("position", |label, _| Cell::Position(label.position)),
    ("mover", |label, _| Cell::Side(label.position.turn())),
    ("mover_phase", |Label { position, .. }, _| {
        Cell::Text(position.phase(position.turn()).to_string())
    }),
    ("mover_men_on_board", |Label { position, .. }, _| count(position.men(position.turn()).len())),
    ("opponent_men_on_board", |Label { position, .. }, _| {
        count(position.men(!position.turn()).len())
    }),
    ("mover_men_in_hand", |Label { position, .. }, _| count(position.hand(position.turn()).into())),
    ("opponent_men_in_hand", |Label { position, .. }, _| {
        count(position.hand(!position.turn()).into())
    }),
    ("outcome_for_mover", |label, _| Cell::Outcome(Some(label.value.outcome()))),
    ("dtc_plies", |label, _| Cell::Number(label.value.dtc())),
    ("dtm_plies", |label, _| Cell::Number(label.value.dtm())),
    ("rules_men_per_side", |_, rules| count(rules.men.get().into())),
    ("rules_draw_limit_plies", |_, rules| match rules.draw_limit.plies() {
        None => Cell::Text(rules.draw_limit.to_string()),
        plies => Cell::Number(plies),
    }),
];
/// Rows without these are of the standard game.
const GAME_COLUMNS: [Column; 3] = [
    ("rules_variant", |_, rules| Cell::Text(rules.morris().variant.to_string())),
    ("rules_flying", |_, rules| {
        Cell::Text(if rules.morris().flying { "on" } else { "off" }.into())
    }),
    ("rules_full_board", |_, rules| Cell::Text(rules.morris().full_board.to_string())),
];
const CLASS_COLUMN: Column =
    ("arrangements_in_class", |label, _| count(images(&label.position).len()));
const MOVE_COLUMNS: [MoveColumn; 4] = [
    ("move", |ranked| Cell::Move(ranked.map(|ranked| ranked.mv))),
    ("move_outcome_for_mover", |ranked| Cell::Outcome(ranked.map(|ranked| ranked.value.outcome()))),
    ("move_dtc_plies", |ranked| Cell::Number(ranked.and_then(|ranked| ranked.value.dtc()))),
    ("move_dtm_plies", |ranked| Cell::Number(ranked.and_then(|ranked| ranked.value.dtm()))),
];

/// The columns of one export, and how they are written.
pub(super) struct Layout {
    form: Form,
    rule_set: RuleSet,
    columns: Vec<Column>,
    /// Those that follow the columns of a move.
    last: &'static [Column],
    pub with_moves: bool,
}

impl Layout {
    pub fn new(form: Form, rule_set: RuleSet, with_moves: bool) -> Layout {
        let game = GAME_COLUMNS.into_iter().filter(|_| rule_set.morris() != Morris::STANDARD);
        Layout {
            form,
            rule_set,
            columns: COLUMNS.into_iter().chain(game).collect(),
            last: &[],
            with_moves,
        }
    }

    /// For rows that each stand for a class of symmetric arrangements.
    pub fn add_class_size(&mut self) {
        self.columns.push(CLASS_COLUMN);
    }

    pub fn add(&mut self, columns: &[Column], last: &'static [Column]) {
        self.columns.extend(columns);
        self.last = last;
    }

    fn move_columns(&self) -> &[MoveColumn] {
        if self.with_moves { &MOVE_COLUMNS } else { &[] }
    }

    /// What comes before the first row.
    pub fn header(&self) -> String {
        let names = self.columns.iter().map(|column| column.0);
        let names = names.chain(self.move_columns().iter().map(|column| column.0));
        let names: Vec<&str> = names.chain(self.last.iter().map(|column| column.0)).collect();
        if self.form == Form::Csv { names.join(",") + "\n" } else { String::new() }
    }

    /// What stands for a position that got no answer: a CSV row of empty cells.
    pub fn empty_row(&self) -> String {
        ",".repeat(self.columns.len() + self.move_columns().len() - 1)
    }

    pub fn rows(&self, labels: &[Label]) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if self.form == Form::Jsonl {
            for label in labels {
                serde_json::to_writer(&mut bytes, &Object(self, label))?;
                bytes.push(b'\n');
            }
            return Ok(bytes);
        }
        let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(bytes);
        for label in labels {
            let [cells, last] = [&self.columns, self.last].map(|columns| {
                columns.iter().map(|(_, cell)| cell(label, self.rule_set)).collect::<Vec<_>>()
            });
            // A blocked side has no move, but its position still gets a row.
            let rows = if self.with_moves { label.moves.len().max(1) } else { 1 };
            for ranked in (0..rows).map(|row| label.moves.get(row)) {
                let of_move: Vec<Cell> =
                    self.move_columns().iter().map(|(_, cell)| cell(ranked)).collect();
                csv.serialize((&cells, of_move, &last))?;
            }
        }
        Ok(csv.into_inner()?)
    }
}

/// A label as a JSON object, its keys in the order of the columns.
struct Object<'a>(&'a Layout, &'a Label);

struct MoveObject<'a>(&'a RankedMove);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Object(layout, label) = self;
        let mut object = serializer.serialize_map(None)?;
        for (name, cell) in layout.columns.iter().chain(layout.last) {
            object.serialize_entry(name, &cell(label, layout.rule_set))?;
        }
        if layout.with_moves {
            object.serialize_entry(
                "moves",
                &label.moves.iter().map(MoveObject).collect::<Vec<_>>(),
            )?;
        }
        object.end()
    }
}

impl Serialize for MoveObject<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(MOVE_COLUMNS.iter().map(|(name, cell)| (name, cell(Some(self.0)))))
    }
}
