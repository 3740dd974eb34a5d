//! A tree of openings for programs: as CSV and as JSON.

use std::io::Write;

use anyhow::Result;
use serde::{Serialize, Serializer};

use super::OpeningsReport;
use crate::rules::{Move, Position, RuleSet};
use crate::study::tree::{OpeningNode, OpeningTree, Sequel};
use crate::study::{OpeningMove, Pitfalls, StudiedMove};
use crate::table::Value;

const COLUMNS: &str = "line,position,mover,move,twins,outcome,dtc,dtm,replies,losing_replies,\
    games,wins,draws,losses,score,transposes_to,mover_goes_wrong,opponent_goes_wrong";

fn names(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

impl OpeningsReport<'_> {
    pub(super) fn write_csv(&self, out: &mut impl Write) -> Result<()> {
        writeln!(out, "{COLUMNS}")?;
        for node in &self.tree.nodes {
            let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
            let (opening, mover) = (&node.opening, node.opening.position.turn());
            let goes_wrong = [mover, !mover].map(|side| {
                let pitfalls = opening.pitfalls.iter().find(|it| it.side == side);
                pitfalls.and_then(|it| it.lines.first()).map(|line| names(line))
            });
            for (it, &sequel) in opening.moves.iter().zip(&node.sequels) {
                let StudiedMove { mv, value, replies, .. } = it.studied;
                let counts = it.played.map(|it| [it.games, it.wins, it.draws, it.losses]);
                csv.serialize((
                    (names(&node.line), opening.position, mover, mv, names(&it.twins)),
                    (value.outcome(), value.dtc(), value.dtm(), replies.legal, replies.losing),
                    counts.map_or([None; 4], |counts| counts.map(Some)),
                    it.played.and_then(|tally| tally.score).map(|score| format!("{score:.4}")),
                    self.tree.transposition(sequel).map(names),
                    &goes_wrong,
                ))?;
            }
            out.write_all(&csv.into_inner()?)?;
        }
        Ok(())
    }

    pub(super) fn write_json(&self, out: &mut impl Write) -> Result<()> {
        #[derive(Serialize)]
        struct TreeJson<'a> {
            rules: RuleSet,
            games: Option<u32>,
            #[serde(flatten)]
            start: Nested<'a>,
        }
        let start = Nested::new(&self.tree, 0);
        let whole = TreeJson { rules: self.start.rule_set(), games: self.games, start };
        // As an `io::Error`, a closed pipe is known for what it is.
        serde_json::to_writer(&mut *out, &whole).map_err(std::io::Error::from)?;
        Ok(writeln!(out)?)
    }
}

/// A position of the tree, with all that follows it.
#[derive(Serialize)]
struct Nested<'a> {
    position: Position,
    #[serde(flatten)]
    value: Value,
    pitfalls: &'a [Pitfalls],
    moves: NestedMoves<'a>,
}

impl<'a> Nested<'a> {
    fn new(tree: &'a OpeningTree, node: usize) -> Nested<'a> {
        let node @ OpeningNode { opening, .. } = &tree.nodes[node];
        let (position, value) = (opening.position, opening.value);
        Nested { position, value, pitfalls: &opening.pitfalls, moves: NestedMoves(tree, node) }
    }
}

struct NestedMoves<'a>(&'a OpeningTree, &'a OpeningNode);

impl Serialize for NestedMoves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct NestedMove<'a> {
            #[serde(flatten)]
            mv: &'a OpeningMove,
            #[serde(skip_serializing_if = "Option::is_none")]
            transposes_to: Option<&'a [Move]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            next: Option<Nested<'a>>,
        }
        let NestedMoves(tree, node) = *self;
        serializer.collect_seq(node.opening.moves.iter().zip(&node.sequels).map(|(mv, &sequel)| {
            let next = if let Sequel::Next(next) = sequel { Some(next) } else { None };
            let next = next.map(|next| Nested::new(tree, next));
            NestedMove { mv, transposes_to: tree.transposition(sequel), next }
        }))
    }
}
