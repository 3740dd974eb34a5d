//! An [`Answer`] as a picture: the board with the best value on each point that a man can reach,
//! and every move listed beside it.

use maud::{Markup, html};

use super::Answer;
use super::diagram::{Diagram, INK, SIZE, colour};
use super::words::{by_value, distance_unit, wrap, wrap_text};
use crate::rules::{PointSet, Side};
use crate::table::RankedMove;

const LIST_WIDTH: i32 = 440;
const LINE_HEIGHT: i32 = 20;
/// What fits in the list's width, in its monospaced type.
const COLUMNS: usize = 50;

impl Answer {
    /// A self-contained SVG document, which states the rule set.
    pub fn to_svg(&self) -> String {
        let rule_set = self.rule_set;
        let moves = &self.played_moves();
        let mut list = List { lines: Vec::new(), y: 12 };
        list.sentence(&format!("{}.", self.verdict), "bold");
        let hands = Side::BOTH.map(|side| self.position.hand(side));
        if self.position.is_placing() {
            list.sentence(&format!("In hand: White {}, Black {}.", hands[0], hands[1]), "normal");
        }
        if !moves.is_empty() {
            list.sentence(&format!("{}'s moves, best first:", self.position.turn()), "normal");
        }
        for (outcome, words, names) in by_value(moves) {
            let words = std::iter::once(format!("{words}:")).chain(names);
            list.lines(wrap(&words.collect::<Vec<_>>(), COLUMNS), colour(outcome), "normal");
        }
        let unit = distance_unit(rule_set.morris(), moves.iter().map(|ranked| ranked.value))
            .unwrap_or_default();
        let key = "W, D or L on a point: the best move to it wins, draws or loses.";
        list.sentence(&format!("{key} {unit}"), "normal");
        list.sentence(&format!("Rules: {rule_set}."), "normal");

        let (width, height) = (SIZE + LIST_WIDTH, SIZE.max(list.y + 12));
        let picture = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) } role="img" font-family="sans-serif"
            {
                title { (self.verdict) }
                desc { (self.position) }
                rect width=(width) height=(height) fill="#fff" {}
                (self.diagram(moves))
                g font-family="monospace" font-size="13" { @for line in &list.lines { (line) } }
            }
            "\n"
        };
        picture.into_string()
    }

    fn diagram(&self, moves: &[RankedMove]) -> Diagram {
        let mut diagram = Diagram::new(&self.position);
        // A side that flies has some fifty moves, whose arrows would hide the board.
        let is_flying = self.position.flies(self.position.turn());
        let (mut steps, mut marked) = (Vec::new(), PointSet::EMPTY);
        for &RankedMove { mv, value } in moves {
            let colour = colour(value.outcome());
            if let Some(step) = mv.from().zip(mv.to())
                && !steps.contains(&step)
                && (!is_flying || steps.is_empty())
            {
                diagram.arrow(step.0, step.1, colour);
                steps.push(step);
            }
            if let Some(point) = mv.to().or(mv.capture()).filter(|&point| !marked.contains(point)) {
                let letter = ['L', 'D', 'W'][value.outcome() as usize];
                let distance = value.dtm().or(value.dtc()).map(|plies| plies.to_string());
                let text = format!("{letter}{}", distance.unwrap_or_default());
                diagram.badge(point, colour, &text, &format!("{mv} {value}"));
                marked = marked.with(point);
            }
        }
        diagram
    }
}

/// The text beside the board.
struct List {
    lines: Vec<Markup>,
    y: i32,
}

impl List {
    fn sentence(&mut self, text: &str, weight: &str) {
        self.lines(wrap_text(text, COLUMNS), INK, weight);
    }

    fn lines(&mut self, lines: Vec<String>, colour: &str, weight: &str) {
        for line in lines {
            self.y += LINE_HEIGHT;
            self.lines.push(html! {
                text x=(SIZE + 20) y=(self.y) fill=(colour) font-weight=(weight) { (line) }
            });
        }
        self.y += 6;
    }
}
