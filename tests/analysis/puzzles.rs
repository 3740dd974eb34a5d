//! Puzzles from games, held against plain probes, and `export`'s rows and sheet of them.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use merels::engine::Feature;
use merels::puzzle::{Difficulty, Puzzle, Theme};
use merels::{
    Database, DrawLimit, Ending, Game, Men, Move, Outcome, Position, RuleSet, Solver, Variant,
};

use crate::common;
use crate::run::{bare, four};

/// Tables without a limit, with dtm or without.
fn solved(variant: Variant, men: u8, dtm: bool) -> (tempfile::TempDir, Database) {
    let rule_set = RuleSet::of(variant.into(), Men::new(men).unwrap(), DrawLimit::NONE).unwrap();
    let root = tempfile::tempdir().unwrap();
    Solver::new(&root, rule_set).dtm(dtm).run().unwrap();
    let tables = Database::open(&root, rule_set).unwrap();
    (root, tables)
}

fn found(tables: &Database, theme: Option<Theme>, count: usize) -> Vec<Puzzle> {
    let found = (0..2000).filter_map(|seed| Puzzle::find(tables, theme, None, seed).unwrap());
    let puzzles: Vec<_> = found.take(count).collect();
    assert_eq!(puzzles.len(), count, "{theme:?}");
    puzzles
}

/// Checks all that a puzzle claims of its moves by `judge`, which has dtm. Gives its positions.
fn check(puzzle: &Puzzle, judge: &Database) -> Vec<Position> {
    let mut game = Game::new(judge.rule_set().into());
    puzzle.reached_by.iter().for_each(|&mv| game.play(mv).unwrap());
    assert_eq!(game.position().with_quiet_plies(0), puzzle.position);
    let (mut positions, plies) = (vec![puzzle.position], puzzle.line.len());
    for (ply, &mv) in puzzle.line.iter().enumerate() {
        let position = positions[ply];
        let outcome = if ply % 2 == 0 { puzzle.outcome } else { -puzzle.outcome };
        let (value, mut moves) = (judge.probe(&position).unwrap(), judge.moves(&position).unwrap());
        assert_eq!(value.outcome(), outcome, "{puzzle:?}");
        moves.retain(|it| it.value.outcome() == outcome);
        if puzzle.win_in().is_some() {
            assert_eq!(value.dtm(), Some((plies - ply) as u32), "{puzzle:?}");
            moves.retain(|it| ply == 0 || it.value.dtm() == value.dtm());
        }
        let good: BTreeSet<Move> = moves.iter().map(|it| it.mv).collect();
        if ply % 2 == 0 {
            let others = puzzle.other_last_moves.iter().filter(|_| ply > 0 && ply + 2 >= plies);
            assert_eq!(good, others.copied().chain([mv]).collect(), "{puzzle:?}");
        }
        assert!(good.contains(&mv), "{puzzle:?}");
        positions.push(position.play(mv).unwrap());
    }
    assert!(plies % 2 == 0 || positions[plies].ending(DrawLimit::NONE).is_some(), "{puzzle:?}");
    positions
}

/// Tables of six men: without dtm to find puzzles in, and with dtm to judge them.
static SIX: LazyLock<[(tempfile::TempDir, Database); 2]> =
    LazyLock::new(|| [false, true].map(|dtm| solved(Variant::Six, 6, dtm)));

#[test]
fn every_solution_is_unique_in_every_game() {
    let others = [Variant::Twelve, Variant::Lasker].map(|variant| solved(variant, 3, true));
    let nine = common::tables(4, "none");
    for (tables, judge) in [&others[0].1, &others[1].1, &nine]
        .map(|tables| (tables, tables))
        .into_iter()
        .chain([(&SIX[0].1, &SIX[1].1)])
    {
        // With three men, a win that takes some plies nearly always has a choice of moves.
        let wins = if tables.rule_set().men().get() > 3 { 15 } else { 0 };
        let puzzles = [found(tables, None, 25), found(tables, Some(Theme::WinIn), wins)].concat();
        puzzles.iter().for_each(|puzzle| drop(check(puzzle, judge)));
        assert!(puzzles.iter().any(|puzzle| puzzle.line.len() > 2));
    }
}

#[test]
fn each_theme_is_what_it_says() {
    let [(_, tables), (_, judge)] = &*SIX;
    for &theme in Theme::ALL {
        for puzzle in found(tables, Some(theme), 3) {
            let (positions, first) = (check(&puzzle, judge), puzzle.solution());
            let (start, us) = (puzzle.position, puzzle.position.turn());
            let board = start.board();
            let in_mills = |ply: usize| board.in_mills(positions[ply].men(us));
            let ending = positions.last().unwrap().ending(DrawLimit::NONE);
            let holds = match theme {
                Theme::WinIn => ending.and_then(Ending::winner) == Some(us),
                Theme::Win => puzzle.outcome == Outcome::Win,
                Theme::Hold => puzzle.outcome == Outcome::Draw,
                Theme::OpenMill => {
                    let from = first.from().unwrap();
                    [0, 1, 3].map(|ply| in_mills(ply).contains(from)) == [true, false, true]
                }
                Theme::CloseMill => first.capture().is_some(),
                Theme::Block => {
                    let to = first.to().unwrap();
                    board.has_mill_at(start.men(!us).with(to), to)
                }
                Theme::ShutIn => ending == Some(Ending::Blocked { winner: us }),
                Theme::DoubleThreat => Feature::OpenMills.count(&positions[1], us) > 1,
                Theme::RunningMill => in_mills(1).into_iter().any(|from| {
                    let rest = positions[1].men(us).without(from);
                    let free = board.neighbours(from) & positions[1].empty_points();
                    free.into_iter().any(|to| board.has_mill_at(rest.with(to), to))
                }),
                Theme::Zugzwang => tables.is_zugzwang(&positions[1]).unwrap(),
                _ => [us, !us].map(|side| start.men(side).len()) == [3, 3] && !start.is_placing(),
            };
            assert!(holds && puzzle.themes.contains(&theme), "{theme}: {puzzle:?}");
        }
    }
}

#[test]
fn the_defence_in_a_draw_leaves_the_fewest_moves_that_hold() {
    let tables = &SIX[0].1;
    for puzzle in found(tables, Some(Theme::Hold), 20) {
        let after = puzzle.position.play(puzzle.solution()).unwrap();
        let draws = |position: &Position| {
            let moves = tables.moves(position).unwrap().into_iter();
            moves.filter(|it| it.value.outcome() == Outcome::Draw).map(|it| it.mv)
        };
        let left = |reply| draws(&after.play(reply).unwrap()).count();
        assert_eq!(Some(left(puzzle.line[1])), draws(&after).map(left).min());
    }
}

#[test]
fn a_position_with_a_choice_or_with_none_is_no_puzzle() {
    let tables = common::tables(4, "none");
    for position in
        [tables.rule_set().start(), "WW./BB./.../W....B/.../.../... w 0 0".parse().unwrap()]
    {
        assert_eq!(Puzzle::new(&tables, &position).unwrap(), None);
    }
    let puzzle = &found(&tables, Some(Theme::WinIn), 1)[0];
    assert_eq!(Puzzle::new(&tables, &puzzle.position).unwrap().unwrap().line, puzzle.line);
    let lost = puzzle.position.play(puzzle.solution()).unwrap();
    assert_eq!(Puzzle::new(&tables, &lost).unwrap(), None);
}

#[test]
fn rows_meet_the_conditions_and_come_from_games() {
    for difficulty in [Difficulty::Easy, Difficulty::Medium].map(Difficulty::name) {
        let wish = ["--win-in", "5", "--difficulty", difficulty, "--mover-men", "3-"];
        let export =
            |count| four("6", &[&["export", "--json", "--sample", count], &wish[..]].concat(), "");
        if difficulty == "easy" {
            // Three moves to find are never easy.
            let impatient =
                [&["export", "--sample", "1", "--patience", "9000"], &wish[..]].concat();
            four("6", &impatient, "").fails(1, "found 0 of 1 puzzles");
            continue;
        }
        let rows = export("5").json_lines();
        assert_eq!(export("2").json_lines(), rows[..2]);
        assert_eq!(rows.iter().map(|row| &row["position"]).collect::<HashSet<_>>().len(), 5);
        for row in rows {
            let text = |column: &str| row[column].as_str().unwrap().to_owned();
            assert!(text("puzzle").ends_with("wins in 5") && text("themes").starts_with("win-in"));
            assert_eq!(
                (text("difficulty"), text("line").split(' ').count()),
                (difficulty.into(), 5)
            );
            let convert = ["convert", "-", "--men", "4", "--to", "position"];
            let reached = bare(&convert, text("reached_by")).ok();
            assert_eq!(
                reached.rsplit_once(' ').unwrap().0,
                text("position").rsplit_once(' ').unwrap().0
            );
        }
    }
}

#[test]
fn the_released_columns_keep_their_places() {
    let rows = four("none", &["export", "--sample", "1", "--puzzles", "--moves"], "").ok();
    let header: Vec<_> = rows.lines().next().unwrap().split(',').collect();
    assert_eq!(header[12..15], ["puzzle", "solution", "move"]);
    assert_eq!(header[18..20], ["themes", "difficulty"]);
}

#[test]
fn a_sheet_tells_nothing_before_its_last_page() {
    let export = |more: &[&str]| {
        four("none", &[&["export", "--sample", "6", "--theme", "block"], more].concat(), "")
    };
    let sheet = export(&["--to", "html"]).ok();
    let (tasks, solutions) = sheet.split_once("<section id=\"solutions\">").unwrap();
    assert_eq!((tasks.matches("<figure").count(), solutions.matches("<li>").count()), (6, 6));
    // A bare board has its points and men, and one path for its lines.
    assert_eq!((tasks.matches("<circle").count(), tasks.matches("<path").count()), (6 * 24, 6));
    assert!(!tasks.contains("Block") && solutions.matches("Block a mill").count() == 6);
    for row in export(&["--json"]).json_lines() {
        assert!(solutions.contains(&format!("{}</b>", row["solution"].as_str().unwrap())));
    }
    let german = export(&["--to", "html", "--language", "de"]).ok();
    assert!(
        german.contains("lang=\"de\"") && german.contains("Lösungen") && !german.contains("White")
    );
}

#[test]
fn wishes_that_cannot_be_met_are_refused() {
    for (wish, words) in [
        (&["--sample", "1", "--theme", "hold", "--outcome", "win"][..], "is a draw, not a win"),
        (&["--sample", "1", "--theme", "any", "--win-in", "4"], "odd number"),
        (&["--sample", "1", "--theme", "fork"], "open-mill"),
        (&["--sample", "1001", "--to", "html"], "at most 1000"),
        (&["--sector", "3,3", "--to", "html"], "--sample"),
    ] {
        four("none", &[&["export"], wish].concat(), "").fails(2, words);
    }
}
