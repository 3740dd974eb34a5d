//! The rows of `export` and `probe --to`. Each column's name gives its point of view and its unit, and each
//! row carries its rule set, so that a row means the same wherever it is copied to.

use anyhow::Result;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::index::symmetry::arrangements;
use crate::rules::{Morris, Move, Position, Rule, RuleSet, RuleValues, Scope, Side, Stated};
use crate::sample::filter::Label;
use crate::table::{Outcome, RankedMove};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum RowFormat {
    /// With a header; with --moves, a row for each move
    Csv,
    /// JSON Lines: an object for each position
    Jsonl,
}

#[derive(Clone, serde::Serialize)]
#[serde(untagged)]
pub(super) enum RowCell {
    Position(Position),
    Move(Option<Move>),
    Side(Side),
    Outcome(Option<Outcome>),
    Number(Option<u32>),
    Text(String),
}

pub(super) type ExportColumn = (&'static str, fn(&Label, RuleSet) -> RowCell);
type MoveColumn = (&'static str, fn(Option<&RankedMove>) -> RowCell);

fn count(number: usize) -> RowCell {
    RowCell::Number(number.try_into().ok())
}

const COLUMNS: [ExportColumn; 10] = [
    ("position", |label, _| RowCell::Position(label.position)),
    ("mover", |label, _| RowCell::Side(label.position.turn())),
    ("mover_phase", |Label { position, .. }, _| {
        RowCell::Text(position.phase(position.turn()).to_string())
    }),
    ("mover_men_on_board", |Label { position, .. }, _| count(position.men(position.turn()).len())),
    ("opponent_men_on_board", |Label { position, .. }, _| {
        count(position.men(!position.turn()).len())
    }),
    ("mover_men_in_hand", |Label { position, .. }, _| count(position.hand(position.turn()).into())),
    ("opponent_men_in_hand", |Label { position, .. }, _| {
        count(position.hand(!position.turn()).into())
    }),
    ("outcome_for_mover", |label, _| RowCell::Outcome(Some(label.value.outcome()))),
    ("dtc_plies", |label, _| RowCell::Number(label.value.dtc())),
    ("dtm_plies", |label, _| RowCell::Number(label.value.dtm())),
];
const CLASS_COLUMN: ExportColumn =
    ("arrangements_in_class", |label, _| count(arrangements(&label.position).len()));
const MOVE_COLUMNS: [MoveColumn; 4] = [
    ("move", |ranked| RowCell::Move(ranked.map(|ranked| ranked.mv))),
    ("move_outcome_for_mover", |ranked| {
        RowCell::Outcome(ranked.map(|ranked| ranked.value.outcome()))
    }),
    ("move_dtc_plies", |ranked| RowCell::Number(ranked.and_then(|ranked| ranked.value.dtc()))),
    ("move_dtm_plies", |ranked| RowCell::Number(ranked.and_then(|ranked| ranked.value.dtm()))),
];

/// The columns of one export, and how they are written.
pub(super) struct RowLayout {
    form: RowFormat,
    rule_set: RuleSet,
    /// The name of each rule's column, and its cell.
    rules: Vec<(String, RowCell)>,
    /// Those that follow the rules.
    more: Vec<ExportColumn>,
    /// Those that follow the columns of a move.
    last: &'static [ExportColumn],
    pub with_moves: bool,
}

impl RowLayout {
    pub fn new(form: RowFormat, rule_set: RuleSet, with_moves: bool) -> RowLayout {
        let is_always = |rule: &Rule| [Rule::Men, Rule::DrawLimit].contains(rule);
        let (mut rules, game): (Vec<_>, Vec<_>) = Rule::within(Scope::Tables).partition(is_always);
        // Rows without the others are of the standard game, and have the rare ones as usual.
        let unusual = Stated::from(rule_set).unusual(rule_set.morris().variant);
        let is_told = |rule: &Rule| match rule.row().is_rare {
            true => unusual.has(*rule),
            false => rule_set.morris() != Morris::STANDARD,
        };
        rules.extend(game.into_iter().filter(is_told));
        let cell = |rule: Rule| match (rule.of(&rule_set.into()), &rule.row().values) {
            (it, RuleValues::Number(_) | RuleValues::Limit(_)) if it.code() > 0 => {
                RowCell::Number(Some(it.code()))
            }
            (it, _) => RowCell::Text(it.to_string()),
        };
        let rules = rules.into_iter().map(|rule| (rule.column(), cell(rule))).collect();
        RowLayout { form, rule_set, rules, more: Vec::new(), last: &[], with_moves }
    }

    /// The names and the cells of `label` that come before those of a move.
    fn cells(&self, label: &Label) -> impl Iterator<Item = (&str, RowCell)> {
        let cell = move |(name, cell): &ExportColumn| (*name, cell(label, self.rule_set));
        let rules = self.rules.iter().map(|(name, cell)| (name.as_str(), cell.clone()));
        COLUMNS.iter().map(cell).chain(rules).chain(self.more.iter().map(cell))
    }

    /// For rows that each stand for a class of symmetric arrangements.
    pub fn add_class_size(&mut self) {
        self.more.push(CLASS_COLUMN);
    }

    pub fn add(&mut self, columns: &[ExportColumn], last: &'static [ExportColumn]) {
        self.more.extend(columns);
        self.last = last;
    }

    fn move_columns(&self) -> &[MoveColumn] {
        if self.with_moves { &MOVE_COLUMNS } else { &[] }
    }

    /// What comes before the first row.
    pub fn header(&self) -> String {
        let names = COLUMNS.iter().map(|it| it.0).chain(self.rules.iter().map(|it| it.0.as_str()));
        let names = names.chain(self.more.iter().map(|column| column.0));
        let names = names.chain(self.move_columns().iter().map(|column| column.0));
        let names: Vec<&str> = names.chain(self.last.iter().map(|column| column.0)).collect();
        if self.form == RowFormat::Csv { names.join(",") + "\n" } else { String::new() }
    }

    /// What stands for a position that got no answer: a CSV row of empty cells.
    pub fn empty_row(&self) -> String {
        ",".repeat(self.header().matches(',').count())
    }

    pub fn rows(&self, labels: &[Label]) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if self.form == RowFormat::Jsonl {
            for label in labels {
                serde_json::to_writer(&mut bytes, &Object(self, label))?;
                bytes.push(b'\n');
            }
            return Ok(bytes);
        }
        let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(bytes);
        for label in labels {
            let cells: Vec<RowCell> = self.cells(label).map(|(_, cell)| cell).collect();
            let last: Vec<RowCell> =
                self.last.iter().map(|it| it.1(label, self.rule_set)).collect();
            // A blocked side has no move, but its position still gets a row.
            let rows = if self.with_moves { label.moves.len().max(1) } else { 1 };
            for ranked in (0..rows).map(|row| label.moves.get(row)) {
                let of_move: Vec<RowCell> =
                    self.move_columns().iter().map(|(_, cell)| cell(ranked)).collect();
                csv.serialize((&cells, of_move, &last))?;
            }
        }
        Ok(csv.into_inner()?)
    }
}

/// A label as a JSON object, its keys in the order of the columns.
struct Object<'a>(&'a RowLayout, &'a Label);

struct MoveObject<'a>(&'a RankedMove);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Object(layout, label) = self;
        let mut object = serializer.serialize_map(None)?;
        layout.cells(label).try_for_each(|(name, cell)| object.serialize_entry(name, &cell))?;
        for (name, cell) in layout.last {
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
