//! A season's report as one page.

use maud::{Markup, html};

use super::player::Play;
use super::{Errors, PlayerReport, Repeat, SeasonReport};
use crate::review::diagram::Diagram;
use crate::review::page::page;

/// The repeated positions that are drawn for each player.
const DIAGRAMS: usize = 6;
/// The most columns in a chart. Later moves share the last.
const COLUMNS: u32 = 60;
/// The classes that colour each of [`Errors::kinds`].
const KINDS: [&str; 3] = ["missed", "reversed", "thrown"];

impl SeasonReport {
    pub fn to_html(&self) -> String {
        let players = || (1..).zip(&self.players);
        // All charts have the same moves, and all bars the same scale, so that they compare.
        let last = self.players.iter().filter_map(|it| it.by_move.keys().next_back()).max();
        let columns = last.map_or(0, |&last| last.next_multiple_of(5).clamp(10, COLUMNS));
        let highest = self.players.iter().map(|it| it.play.rate()).fold(0.0, f64::max);
        let main = html! {
            h1 { "The season's report" }
            p.faint {
                (self.scope())
                @if !self.skipped.is_empty() { " " a href="#skipped" { (self.skipped.len()) " skipped" } "." }
            }
            .scroll tabindex="0" {
                table {
                    thead { tr {
                        @for name in ["Player", "Games", "Won", "Drawn", "Lost", "Score"] { th { (name) } }
                        (play_headings())
                    } }
                    tbody { @for (nth, player) in players() { tr {
                        th { a href={ "#player-" (nth) } { bdi { (player.name) } } }
                        @for games in [player.games, player.won, player.drawn, player.lost] { td { (games) } }
                        td { (player.score) }
                        (play_cells(player.play, highest))
                    } } }
                }
            }
            @for (nth, player) in players() { (section(nth, player, columns)) }
            @if !self.skipped.is_empty() {
                h2 #skipped { "Skipped games" }
                ul { @for (number, cause) in self.skipped.iter().zip(&self.skipped_because) {
                    li { "Game " (number) ": " (cause) }
                } }
            }
        };
        page("en", "The season's report", include_str!("season.css"), main)
    }
}

fn play_headings() -> Markup {
    html! {
        th { "Moves" }
        @for (class, name) in KINDS.iter().zip(Errors::KINDS) { th { span.key.(class) {} (name) } }
        th.rate colspan="2" { "Errors in 100 moves" }
    }
}

/// The counts, and the rate as a bar that is full at `highest`.
fn play_cells(play: Play, highest: f64) -> Markup {
    let width = |errors: usize| 1e4 * errors as f64 / play.moves as f64 / highest;
    html! {
        td { (play.moves) }
        @for errors in play.errors.kinds() { td { (errors) } }
        td { (format_args!("{:.1}", play.rate())) }
        td.bar {
            @for (class, errors) in KINDS.iter().zip(play.errors.kinds()).filter(|it| it.1 > 0) {
                span.(class) style=(format_args!("width: {:.1}%", width(errors))) {}
            }
        }
    }
}

fn section(nth: usize, player: &PlayerReport, columns: u32) -> Markup {
    let highest = player.phases().map(|(_, play)| play.rate()).fold(0.0, f64::max);
    let repeats = player.repeated.len();
    html! {
        h2 id={ "player-" (nth) } { bdi { (player.name) } }
        p { (player.remarks().join(" ")) }
        @if !player.by_move.is_empty() {
            .scroll tabindex="0" {
                table {
                    thead { tr { th { "Phase" } (play_headings()) } }
                    tbody { @for (phase, play) in player.phases().filter(|it| it.1.moves > 0) {
                        tr { th { (phase) } (play_cells(play, highest)) }
                    } }
                }
            }
            h3 { "Errors at each move" }
            .scroll tabindex="0" { (chart(player, columns)) }
        }
        @if repeats > 0 {
            h3 { "Wrong more than once" }
            p.faint {
                @if repeats > DIAGRAMS { "The " (DIAGRAMS) " most frequent of " (repeats) " positions. " }
                "Each board is from the first of its games: the error in orange, good moves in blue. "
                "The other games may have it turned or mirrored."
            }
            .diagrams { @for repeat in player.repeated.iter().take(DIAGRAMS) { (figure(repeat)) } }
        }
    }
}

/// A column for each move number, stacked by the kind of error.
fn chart(player: &PlayerReport, columns: u32) -> Markup {
    const LEFT: u32 = 50;
    const WIDTH: u32 = 840;
    const BASE: usize = 130;
    const HEIGHT: usize = 120;
    let mut stacks = vec![[0; 3]; columns as usize];
    for (&number, errors) in &player.by_move {
        let stack = &mut stacks[number.clamp(1, columns) as usize - 1];
        stack.iter_mut().zip(errors.kinds()).for_each(|(sum, errors)| *sum += errors);
    }
    let top = stacks.iter().map(|stack| stack.iter().sum()).fold(1, usize::max).next_multiple_of(2);
    let y = |errors: usize| BASE - (HEIGHT * errors).div_ceil(top);
    let step = WIDTH / columns;
    let x = |number: u32| LEFT + step * (number - 1);
    let name = |number| format!("{number}{}", if number == COLUMNS { "+" } else { "" });
    html! {
        svg.chart viewBox="0 0 900 156" role="group" aria-label="Errors at each move number" {
            @for errors in [0, top / 2, top] {
                path.grid d={ "M" (LEFT) " " (y(errors)) "H" (x(columns + 1)) } {}
                text x=(LEFT - 8) y=(y(errors) + 4) text-anchor="end" { (errors) }
            }
            text x=(LEFT - 8) y="150" text-anchor="end" { "Move" }
            @for (number, stack) in (1..).zip(&stacks) {
                @if number == 1 || number % 5 == 0 {
                    text x=(x(number) + step / 2) y="150" text-anchor="middle" { (name(number)) }
                }
                @for kind in (0..3).filter(|&kind| stack[kind] > 0) {
                    @let below: usize = stack[..kind].iter().sum();
                    @let upper = y(below + stack[kind]);
                    rect.(KINDS[kind]) x=(x(number) + 1) y=(upper) width=(step - 2) height=(y(below) - upper) {
                        title { "Move " (name(number)) ". " (Errors::KINDS[kind]) ": " (stack[kind]) }
                    }
                }
            }
        }
    }
}

fn figure(repeat: &Repeat) -> Markup {
    let (mut diagram, first) = (Diagram::new(&repeat.position), repeat.times[0]);
    diagram.mark_moves(&repeat.best, Some(first.played.mv));
    let caption = html! { (repeat.words()) br; code.faint { (repeat.position) } };
    diagram.figure(&format!("game-{}-ply-{}", first.game, first.ply), caption)
}
