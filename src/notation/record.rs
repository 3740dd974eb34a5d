//! A record: a game as it is written down, with its tags, comments and variations.

use std::ops::Range;

use super::rule_tags::tag_value;
use super::text::tidy;
use super::words::{MAX_TAG_BYTES, is_in_tag_name};
use super::{MAX_TAGS, SanmillOptions, sanmill_fen};
use crate::rules::{Move, Position, Rule, RuleSet, Scope, Side, Stated};

/// A move with what is said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ply {
    pub mv: Move,
    /// PGN's numeric glyphs: 1 is `!`, 2 is `?`, and so on.
    pub glyphs: Vec<u8>,
    pub comments: Vec<String>,
    /// Lines that could have been played in place of this move.
    pub variations: Vec<Line>,
}

impl From<Move> for Ply {
    fn from(mv: Move) -> Ply {
        Ply { mv, glyphs: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }
}

/// Legal moves in a row. The last may close a mill and lack its capture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line {
    /// What is said before the first move.
    pub comments: Vec<String>,
    pub plies: Vec<Ply>,
}

impl Line {
    /// Its plies and those of all its variations.
    pub fn size(&self) -> usize {
        self.plies.iter().flat_map(|ply| &ply.variations).map(Line::size).sum::<usize>()
            + self.plies.len()
    }
}

impl FromIterator<Move> for Line {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Line {
        Line { comments: Vec::new(), plies: moves.into_iter().map(Ply::from).collect() }
    }
}

/// A game as it is written down. Every move in it is legal, but it may run on past a draw by rule.
///
/// It prints as PGN, which reads back as an equal record.
///
/// ```
/// use merels::notation::{Record, read_game};
/// use merels::{Game, GameRules, Men, Side};
///
/// let mut game = Game::new(GameRules::default());
/// game.play("d6".parse()?)?;
/// game.resign(Side::Black);
/// let saved = Record::from(&game).with_tag("White", "Ann").to_string();
///
/// let record = read_game(&saved, Men::NINE)?;
/// assert_eq!(record.tag("Result"), Some("1-0"));
/// assert_eq!(record.to_game(record.rules(GameRules::default()))?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) tags: Vec<(String, String)>,
    pub(super) rule_set: RuleSet,
    pub(super) first_number: u32,
    pub(crate) line: Line,
    /// The start, then the position after each ply of `line`.
    pub(super) positions: Vec<Position>,
    pub(super) warnings: Vec<String>,
    /// The bytes of the text that it was read from, unless that was a table.
    pub(crate) span: Option<Range<usize>>,
}

/// Warnings and the span are about the text that a record came from, so they do not count.
impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        (&self.line, &self.positions) == (&other.line, &other.positions)
            && self.written_tags().eq(other.written_tags())
    }
}

impl Eq for Record {}

impl Record {
    /// Adds the tags without which the PGN would not read back the same. `stated` has the rules
    /// that the record gives in any form.
    pub(super) fn new(
        tags: Vec<(String, String)>,
        rule_set: RuleSet,
        stated: Stated,
        first_number: Option<u32>,
        line: Line,
        positions: Vec<Position>,
    ) -> Record {
        let (start, men) = (positions[0], rule_set.hand(Side::Black));
        // While placing, the hands tell the move number. Later nothing does.
        let placed = u32::from(men.get().saturating_sub(start.hand(Side::Black)));
        let has_placed = start.owes_capture() && start.turn() == Side::Black;
        let by_hands = if start.is_placing() { placed + u32::from(!has_placed) } else { 1 };
        let is_set_up = start != rule_set.start();
        let first_number =
            first_number.filter(|_| is_set_up).unwrap_or(by_hands).clamp(1, 1_000_000);
        let mut record = Record {
            tags,
            rule_set,
            first_number,
            line,
            positions,
            warnings: Vec::new(),
            span: None,
        };
        if record.tag("Result").is_none() {
            record.set_tag("Result", "*".into());
        }
        let variant = rule_set.morris().variant;
        let game = Stated::mattering(rule_set, Scope::Game);
        // A rule that makes no difference gets no tag, and one that may gets it whatever its value.
        let is_conditional = |rule: Rule| !(rule.row().matters)(&Default::default());
        let told = game.filter(|it| stated.has(it.rule) || is_conditional(it.rule));
        let told = game
            .unusual(variant)
            .or(told)
            .or(stated.filter(|it| it.rule.row().scope > Scope::Game));
        let usual = Stated::rare_as_usual();
        let mut told = told.filter(|&it| usual.get(it.rule) != Some(it));
        told.set(variant.into());
        record.state(told);
        record.renumber(first_number);
        record
    }

    /// Writes `rules` into the tags.
    pub(crate) fn state(&mut self, rules: Stated) {
        rules.iter().for_each(|setting| self.set_tag(&setting.rule.tag(), tag_value(setting)));
    }

    /// Sets the number of the first move, which a set-up start holds.
    pub(super) fn renumber(&mut self, first_number: u32) {
        self.first_number = first_number;
        if self.positions[0] != self.rule_set.start() || self.tag("FEN").is_some() {
            self.set_tag("SetUp", "1".into());
            self.set_tag("FEN", sanmill_fen(&self.positions[0], first_number));
        }
    }

    pub(super) fn set_tag(&mut self, name: &str, value: String) {
        match self.tags.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case(name)) {
            Some(tag) => *tag = (name.into(), value),
            None => self.tags.push((name.into(), value)),
        }
    }

    /// The tags' names and values, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of the tag `name`, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        find_tag(&self.tags, name)
    }

    /// The name of the player of `side`, if the record gives one.
    pub(crate) fn player(&self, side: Side) -> Option<&str> {
        self.tag(&side.to_string()).filter(|name| !matches!(*name, "" | "?"))
    }

    /// The players, as far as they are named: `Ann against Black`.
    pub(crate) fn title(&self) -> String {
        let [white, black] =
            Side::BOTH.map(|side| self.player(side).map_or(side.to_string(), str::to_owned));
        format!("{white} against {black}")
    }

    /// This record with a tag set, such as a player's name. The value is put on one line and cut to
    /// 1,024 characters.
    ///
    /// Nothing changes if the name is not a word, if the record has 200 tags already, or if the
    /// tag is one that says which game this is: `FEN`, `Variant` or a rule.
    #[must_use]
    pub fn with_tag(mut self, name: &str, value: &str) -> Record {
        let value = tidy(&value.chars().take(MAX_TAG_BYTES / 4).collect::<String>());
        if name.is_empty() || !name.chars().all(is_in_tag_name) || is_reserved(name, &value) {
            return self;
        }
        if let Some(tag) = self.tags.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case(name)) {
            tag.1 = value;
        } else if self.tags.len() < MAX_TAGS {
            self.tags.push((name.into(), value));
        }
        self
    }

    /// Its game and men. The limit is the one that the reader was held to, else the record's, else
    /// the reader's default.
    pub fn rule_set(&self) -> RuleSet {
        self.rule_set
    }

    /// The start, then the position after each finished ply of the main line.
    pub fn positions(&self) -> &[Position] {
        &self.positions[..self.positions.len() - usize::from(self.unfinished().is_some())]
    }

    /// The finished plies of the main line.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.line.plies[..self.positions().len() - 1].iter().map(|ply| ply.mv)
    }

    /// A last move that closes a mill, but whose capture is not given.
    pub fn unfinished(&self) -> Option<Move> {
        self.line.plies.last().filter(|_| self.current_position().owes_capture()).map(|ply| ply.mv)
    }

    /// The position after the last finished ply.
    pub fn last_position(&self) -> Position {
        self.positions[self.moves().len()]
    }

    /// The position where the record stops. After an unfinished ply it owes a capture.
    pub fn current_position(&self) -> Position {
        self.positions[self.line.plies.len()]
    }

    /// The number of the move that is played after `plies` plies of this record.
    pub fn move_number(&self, plies: usize) -> u32 {
        let moves = plies.saturating_add(self.positions[0].turn() as usize) / 2;
        self.first_number.saturating_add(moves.try_into().unwrap_or(u32::MAX))
    }

    /// What the reader wants people to know: text that it did not take as moves, or a capture owed.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// Whether a tag bears on how a record is read.
pub(super) fn is_reserved(name: &str, value: &str) -> bool {
    let mut stated = Stated::default();
    Rule::named(name).is_some()
        || name.eq_ignore_ascii_case("FEN")
        || SanmillOptions::knows(name)
        || stated.read_tag(name, value).is_err()
        || stated != Stated::default()
}

pub(super) fn find_tag<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.as_str())
}
