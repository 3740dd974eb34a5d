//! A review as one page.

use maud::{Markup, html};

use super::diagram::Diagram;
use super::page::page;
use super::words::distance_unit;
use super::{Review, ReviewedPly};
use crate::rules::Side;
use crate::table::Outcome;

impl Review {
    /// A self-contained page: the summary, a chart of the value over the game, a diagram of each
    /// remarkable ply, and every ply in a table.
    pub fn to_html(&self) -> String {
        let known =
            |name| self.record.tag(name).filter(|value| !value.contains('?') && !value.is_empty());
        let values = self.plies.iter().map(|ply| ply.move_value);
        let unit = distance_unit(self.rule_set.morris(), values).unwrap_or_default();
        let main = html! {
            h1 { (self.title()) }
            p.faint {
                @for value in ["Event", "Site", "Date"].into_iter().filter_map(known) { (value) ". " }
                "Judged by the tables for " (self.rule_set) "."
            }
            h2 { "Summary" }
            @for text in &self.summary { p { (text) } }
            @for note in &self.notes { p { (note.text) } }
            h2 { "The value over the game" }
            .scroll tabindex="0" { (self.chart()) }
            h2 { "Key positions" }
            p.faint {
                "Each board shows the position before the move: an error in orange, good moves in blue, "
                "and the points of its reason in squares."
            }
            .diagrams {
                @for ply in self.plies.iter().filter(|ply| ply.judgement.is_some()) { (figure(ply)) }
                (Diagram::new(&self.last_position).figure("last", "The last position."))
            }
            h2 { "Every ply" }
            p.faint { "Values are for the player who moves. " (unit) }
            .scroll tabindex="0" {
                table.plies {
                    thead { tr { th { "Move" } th { "Before" } th { "After" } th { "Comment" } } }
                    tbody { @for ply in &self.plies { (row(ply)) } }
                }
            }
        };
        page("en", &format!("{}: review", self.title()), include_str!("review.css"), main)
    }

    /// A line on three levels, which steps at each error.
    fn chart(&self) -> Markup {
        const LEFT: usize = 90;
        const RIGHT: usize = 890;
        const LEVELS: [(Outcome, &str); 3] =
            [(Outcome::Win, "White wins"), (Outcome::Draw, "Draw"), (Outcome::Loss, "Black wins")];
        let x = |plies: usize| LEFT + (RIGHT - LEFT) * plies / (self.plies.len() + 1);
        let y = |outcome: Outcome| 120 - 50 * outcome as usize;
        let (outcomes, middle) = (self.outcomes_as_played(), y(Outcome::Draw));
        let steps = html! {
            @for (ply, &outcome) in outcomes.iter().enumerate() { "V" (y(outcome)) "H" (x(ply + 1)) }
        };
        let every = self.plies.len().div_ceil(40).max(1);
        let numbered = self.plies.iter().filter(|ply| ply.side == Side::White).step_by(every);
        html! {
            svg.chart viewBox="0 0 900 160" role="group"
                aria-label="The outcome with best play after each ply"
            {
                @for (outcome, words) in LEVELS {
                    path.grid d={ "M" (LEFT) " " (y(outcome)) "H" (RIGHT) } {}
                    text x=(LEFT - 10) y=(y(outcome) + 4) text-anchor="end" { (words) }
                }
                path.area d={ "M" (LEFT) " " (middle) (steps) "V" (middle) "z" } {}
                path.value d={ "M" (LEFT) " " (y(outcomes[0])) (steps) } {}
                @for ply in numbered {
                    text x=(x(ply.ply)) y="148" text-anchor="middle" { (ply.number) }
                }
                text x=(LEFT - 10) y="148" text-anchor="end" { "Move" }
                @for ply in self.plies.iter().filter(|ply| ply.is_error()) {
                    a href={ "#ply-" (ply.ply) } {
                        title { (ply.comment.as_deref().unwrap_or_default()) }
                        circle cx=(x(ply.ply)) cy=(y(outcomes[ply.ply])) r="6" {}
                    }
                }
            }
        }
    }
}

fn figure(ply: &ReviewedPly) -> Markup {
    let mut diagram = Diagram::new(&ply.position);
    diagram.mark_moves(&ply.as_played.best, ply.is_error().then_some(ply.mv));
    ply.reason.iter().flat_map(|it| &it.points).for_each(|&point| diagram.frame(point));
    let caption = html! {
        (ply.comment.as_deref().unwrap_or_default())
        @if let Some(why) = ply.why() { " " (why.in_english()) }
        @if let Some(proof) = ply.proof() { " " span.faint { (proof.in_english()) } }
    };
    diagram.figure(&format!("ply-{}", ply.ply), caption)
}

fn row(ply: &ReviewedPly) -> Markup {
    let label = ply.label() + ply.mark();
    html! {
        tr {
            td { @if ply.judgement.is_some() { a href={ "#ply-" (ply.ply) } { (label) } } @else { (label) } }
            @for value in ply.as_played.values { td class=(value.outcome()) { (value) } }
            td { (ply.remarks().join(" ")) }
        }
    }
}
