//! Puzzles to print. A diagram has no marks and its caption names no theme: all that would help is
//! on the last page.

use maud::{Markup, html};

use super::Puzzle;
use super::words::Words;
use crate::review::diagram::{Diagram, SIZE};
use crate::review::numbered;
use crate::review::page::page;
use crate::rules::{Point, RuleSet, Side};
use crate::table::Outcome;

/// One HTML page, which prints nine puzzles to a sheet of paper.
pub(crate) fn sheet(puzzles: &[Puzzle], rule_set: RuleSet, words: &Words) -> String {
    let title =
        format!("{}: {}", words.variants[rule_set.morris().variant as usize], words.puzzles);
    let has_choice = puzzles.iter().any(|it| it.line.len() == 1 && !it.other_last_moves.is_empty());
    let main = html! {
        h1 { (title) }
        p.faint { (words.rules(rule_set)) " " (words.instructions[usize::from(has_choice)]) " " (words.explanation) }
        .diagrams { @for (puzzle, number) in puzzles.iter().zip(1..) { (task(puzzle, number, words)) } }
        section #solutions {
            h2 { (words.solutions) }
            p.faint { (words.key) }
            ol { @for puzzle in puzzles { li { (solution(puzzle, words)) } } }
        }
    };
    page(words.language, &title, include_str!("sheet.css"), main)
}

fn task(puzzle: &Puzzle, number: usize, words: &Words) -> Markup {
    let position = &puzzle.position;
    let each_side = |of: &dyn Fn(Side) -> String| {
        Side::BOTH.map(|side| format!("{} {}", words.sides[side as usize], of(side))).join(", ")
    };
    let men = each_side(&|side| {
        position.men(side).into_iter().map(Point::name).collect::<Vec<_>>().join(" ")
    });
    let goal = match puzzle.win_in() {
        Some(plies) => (words.win_in)(plies),
        None => words.goals[usize::from(puzzle.outcome == Outcome::Win)].into(),
    };
    html! {
        figure {
            svg viewBox={ "0 0 " (SIZE) " " (SIZE) } role="img" aria-label=(men) {
                (Diagram::new(position))
            }
            figcaption {
                b { (number) ". " (words.sides[position.turn() as usize]) " " (goal) }
                span.faint {
                    (words.difficulties[puzzle.difficulty as usize]) ". "
                    @if position.is_placing() {
                        (words.in_hand) ": " (each_side(&|side| position.hand(side).to_string())) "."
                    }
                }
            }
        }
    }
}

fn solution(puzzle: &Puzzle, words: &Words) -> Markup {
    let moves = numbered(1, puzzle.position.turn(), puzzle.line.iter().copied());
    let others: Vec<_> = puzzle.other_last_moves.iter().map(ToString::to_string).collect();
    let themes: Vec<_> = puzzle.themes.iter().map(|&theme| words.themes[theme as usize]).collect();
    html! {
        @for (ply, text) in moves.iter().enumerate() {
            @if ply % 2 == 1 { span.move { (text) } } @else { b.move { (text) } }
            @if ply % 2 == 0 && ply + 2 >= moves.len() && !others.is_empty() {
                " (" (words.or) " " (others.join(", ")) ")"
            }
            " "
        }
        span.faint.themes { (themes.join(" · ")) }
    }
}
