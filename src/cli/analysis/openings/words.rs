//! A tree of openings for people: as an outline, and as a game with variations.

use std::io::{self, Write};

use super::OpeningsReport;
use crate::cli::analysis::WIDTH;
use crate::notation::{Line, Ply, Record};
use crate::review::{numbered, verdict, wrap_text};
use crate::rules::{Game, Move};
use crate::study::tree::{OpeningNode, Sequel};
use crate::study::{OpeningMove, Pitfalls, Tally};
use crate::table::Outcome;

impl OpeningsReport<'_> {
    pub(super) fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let root = &self.tree.nodes[0];
        let opening = &root.opening;
        writeln!(out, "{}  ({})", opening.position, self.start.rule_set())?;
        writeln!(out, "{}.", verdict(opening.value, opening.position.turn()))?;
        let mut rows = vec![["Move", "For its player", "Games", "Same as"].map(String::from)];
        self.outline(root, &mut rows);
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let widths = [0, 1, 2].map(|column| width(column).unwrap_or(0) + 2);
        writeln!(out)?;
        for [label, words, played, same] in &rows {
            let played = self.games.map(|_| format!("{played:0$}", widths[2])).unwrap_or_default();
            let row = format!("{label:0$}{words:1$}{played}{same}", widths[0], widths[1]);
            writeln!(out, "{}", row.trim_end())?;
        }
        writeln!(out)?;
        let counted = self.games.map(|games| {
            format!("Games read: {games}. Wins, draws, losses and score are the mover's.")
        });
        let pitfalls = opening.pitfalls.iter().map(|it| self.pitfall_words(root, it));
        for row in counted.into_iter().chain(pitfalls).flat_map(|it| wrap_text(&it, WIDTH)) {
            writeln!(out, "{row}")?;
        }
        Ok(())
    }

    fn outline(&self, node: &OpeningNode, rows: &mut Vec<[String; 4]>) {
        for (it, &sequel) in node.opening.moves.iter().zip(&node.sequels) {
            let label = self.written(node, &[it.studied.mv]);
            rows.push([
                "  ".repeat(node.line.len()) + &label,
                it.studied.words(),
                it.played.map(tally_words).unwrap_or_default(),
                self.same_as(it, sequel),
            ]);
            if let Sequel::Next(next) = sequel {
                self.outline(&self.tree.nodes[next], rows);
            }
        }
    }

    /// The game up to the tree, and then the tree with its best moves as the main line.
    pub(super) fn to_record(&self) -> Record {
        let (start, root) = (self.start, &self.tree.nodes[0]);
        let mut line: Line = start.moves().collect();
        let pitfalls = root.opening.pitfalls.iter().map(|it| self.pitfall_words(root, it));
        line.plies.last_mut().map_or(&mut line.comments, |ply| &mut ply.comments).extend(pitfalls);
        line.plies.extend(self.plies(root));
        let game = Game::starting_at(start.rule_set().into(), start.positions()[0]);
        Record::from(&game)
            .with_line(line)
            .with_tag("Event", "Openings")
            .with_tag("Annotator", "merels")
    }

    /// The main line from `node`.
    fn plies(&self, node: &OpeningNode) -> Vec<Ply> {
        let mut lines = node.opening.moves.iter().zip(&node.sequels).map(|(it, &sequel)| {
            // A record has the whole ply, where the tree starts in the middle of one.
            let begun = self.start.unfinished().filter(|_| node.line.is_empty());
            let mut ply =
                Ply::from(begun.map_or(it.studied.mv, |begun| begun.ended_by(it.studied.mv)));
            match it.studied.value.outcome() {
                outcome if outcome == node.opening.value.outcome() => {}
                Outcome::Loss => ply.glyphs.push(4),
                _ => ply.glyphs.push(2),
            }
            let mut facts = vec![it.studied.words()];
            facts.extend(it.played.map(|tally| format!("games: {}", tally_words(tally))));
            let same = Some(self.same_as(it, sequel)).filter(|same| !same.is_empty());
            facts.extend(same.map(|same| format!("same as {same}")));
            ply.comments.push(facts.join("; "));
            let Sequel::Next(next) = sequel else { return vec![ply] };
            let next = &self.tree.nodes[next];
            ply.comments
                .extend(next.opening.pitfalls.iter().map(|it| self.pitfall_words(next, it)));
            std::iter::once(ply).chain(self.plies(next)).collect()
        });
        let mut main = lines.next().unwrap_or_default();
        if let Some(first) = main.first_mut() {
            first.variations.extend(lines.map(|plies| Line { comments: Vec::new(), plies }));
        }
        main
    }

    /// `moves` from the position of `node`, with their numbers.
    fn written(&self, node: &OpeningNode, moves: &[Move]) -> String {
        let number = self.start.move_number(self.start.moves().len() + node.line.len());
        numbered(number, node.opening.position.turn(), moves.iter().copied()).join(" ")
    }

    /// A move's twins, and the line that it transposes to.
    fn same_as(&self, mv: &OpeningMove, sequel: Sequel) -> String {
        let line = self.tree.transposition(sequel);
        let line = line.map(|line| format!("({})", self.written(&self.tree.nodes[0], line)));
        mv.twins.iter().map(Move::to_string).chain(line).collect::<Vec<_>>().join(" ")
    }

    fn pitfall_words(&self, node: &OpeningNode, pitfalls: &Pitfalls) -> String {
        let Pitfalls { side, outcome, safe_plies, lines } = pitfalls;
        let lines: Vec<String> = lines.iter().map(|line| self.written(node, line)).collect();
        match (lines.join(", or "), outcome) {
            (lines, _) if lines.is_empty() => {
                format!("{side} cannot go wrong within {safe_plies} plies.")
            }
            (lines, Outcome::Win) => format!("{side}'s quickest way to miss the win: {lines}."),
            (lines, _) => format!("{side}'s quickest way to lose: {lines}."),
        }
    }
}

/// `12 (+5 =4 -3) 58%`.
fn tally_words(tally: Tally) -> String {
    let Tally { games, wins, draws, losses, score } = tally;
    match score {
        Some(score) => format!("{games} (+{wins} ={draws} -{losses}) {:.0}%", 100.0 * score),
        None => games.to_string(),
    }
}
