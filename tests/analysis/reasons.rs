//! The reasons that a review gives for errors, on Six Men's Morris.

use merels::notation::{Record, read_game};
use merels::review::{Motif, Review, ReviewedPly};
use merels::{Database, Outcome, Position, Side};

use crate::common;
use crate::run::under;
use crate::traps::{family, games};

fn game(position: &str, mv: &str) -> String {
    format!("[Variant \"six\"]\n[FEN \"{position}\"]\n\n{mv}")
}

fn reviewed(tables: &Database, position: &str, mv: &str) -> ReviewedPly {
    Review::new(tables, &read_game(&game(position, mv), tables.rule_set()).unwrap())
        .unwrap()
        .plies
        .remove(0)
}

#[test]
fn each_reason_is_named_with_its_points_where_it_holds() {
    let tables = common::six();
    for (kind, position, mv, points) in [
        (Motif::OpenMill, ".BW/.../.B../..W/..W b 3 4 0", "c4", "e3"),
        (Motif::DoubleThreat, "BBW/.../W.../.../W.. b 3 4 0", "b4", "c1 e3"),
        (Motif::ForcedMill, ".W./WBW/B.BW/.B./WB. w 1 1 0", "e5", "d2"),
        (Motif::RunningMill, ".B./BWW/BWW./BWB/... w 1 1 0", "e1", "a3 b3"),
        (Motif::ShutIn, ".BW/.WB/BWBB/.WB/..W b 0 0 1", "a3-a5", "a5 c5 d2 d3 d4 e3"),
        (Motif::Zugzwang, "BWB/.B./BBW./W../BWW w 0 0 4", "e1-e3", "b2 c1 c5 d3 e3"),
        (Motif::Cramped, "..W/.B./..W./.../..B w 4 4 0", "e3", "b3"),
        (Motif::EmptyThreat, ".W./.BW/B..W/.B./... w 3 3 0", "a5", "e5"),
        (Motif::EarlyMill, "W.W/B../B..W/.../..B w 3 3 0", "c5xa3", "c5"),
        (Motif::WrongMan, "..W/WWB/..BB/.../.W. b 2 3 0", "d2xb4", "c1"),
        (Motif::TooSlow, "..W/.WB/BWB./BBW/WWB w 0 0 40", "c4-c5", ""),
    ] {
        let reason = reviewed(&tables, position, mv).reason.unwrap();
        let mut named = Vec::from_iter(reason.points.iter().map(ToString::to_string));
        named.sort();
        assert_eq!((reason.kind, &*named.join(" ")), (kind, points), "{position} {mv}");
    }
}

#[test]
fn a_reason_is_not_named_where_it_only_seems_to_hold() {
    use Motif::*;
    let tables = common::six();
    for (seems, is, position, mv) in [
        // The opponent closes a mill, but would after a good move too.
        (OpenMill, ForcedMill, ".../BWB/BWWB/W.W/.WB b 0 1 0", "a5"),
        // The opponent can force these, but no sooner than after a good move, or not for a win.
        (DoubleThreat, EmptyThreat, ".W./B.W/B..W/..B/... w 3 3 0", "a5"),
        (ForcedMill, Other, ".../.B./B.../.W./.W. w 4 4 0", "e3"),
        (Cramped, Other, "W.B/.BB/.B.W/WWW/B.W w 0 0 3", "e3-d3"),
        (Zugzwang, Other, ".BW/.WB/BWBB/.WB/.W. w 0 0 0", "c1-a1"),
        // White has a running mill, but the move stops it.
        (RunningMill, Other, "BBW/.BW/.W.W/..W/BBW b 0 1 0", "d3"),
        // One defence is shut in, but another loses a man.
        (ShutIn, ForcedMill, ".BB/BWW/W.B./WB./BWW w 0 0 20", "a3-b3"),
        // The move threatens a mill, but loses to a threat that is quicker.
        (EmptyThreat, ForcedMill, "WBW/..W/B..B/WWB/B.. w 1 1 0", "c4"),
        // The mill is right with another capture, and then with none.
        (EarlyMill, WrongMan, "..W/WWB/..BB/.../.W. b 2 3 0", "d2xb4"),
        (WrongMan, EarlyMill, "W.W/B../B..W/.../..B w 3 3 0", "c5xa3"),
        // The limit is near, but the move would be an error with the count at zero too.
        (TooSlow, ForcedMill, "B.B/BWW/WWW./.WB/.BB b 0 0 40", "c1-a1"),
    ] {
        let kind = reviewed(&tables, position, mv).reason.unwrap().kind;
        assert_eq!(kind, is, "{position} {mv} only seems to be {seems:?}");
    }
}

/// Whether `side` leaves its opponent with at most `men`, or no move, within `plies` plies.
fn forces(position: &Position, side: Side, men: usize, plies: u32) -> bool {
    let moves = position.legal_moves();
    if position.total(!side) <= men || moves.is_empty() {
        return position.total(!side) <= men || position.turn() != side;
    }
    let works = |&mv| forces(&position.play(mv).unwrap(), side, men, plies - 1);
    plies > 0
        && if position.turn() == side { moves.iter().any(works) } else { moves.iter().all(works) }
}

#[test]
fn a_short_tactic_is_forced_after_the_error_and_not_after_the_move_that_holds() {
    let mut checked = 0;
    for tables in family() {
        for game in games(&tables, 8) {
            for ply in Review::new(&tables, &Record::from(&game)).unwrap().plies {
                assert_eq!(ply.reason.is_some(), ply.as_played.after < ply.as_played.before);
                let Some(reason) = ply.reason.filter(|it| it.side != ply.side) else { continue };
                assert_eq!(
                    ply.as_played.after == Outcome::Loss,
                    ply.punishment.starts_with(&reason.line)
                );
                let plies = reason.line.len() as u32;
                if matches!(reason.kind, Motif::DoubleThreat | Motif::ForcedMill) && plies <= 5 {
                    let men = (ply.position.total(ply.side) - usize::from(reason.gain)).max(2);
                    let is_forced =
                        |mv| forces(&ply.position.play(mv).unwrap(), reason.side, men, plies);
                    assert!(
                        is_forced(ply.mv) && !is_forced(ply.as_played.best[0]),
                        "{}",
                        ply.position
                    );
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 2, "{checked}");
}

#[test]
fn the_line_ends_at_the_idea_unless_more_is_asked_for() {
    let (tables, game) = (common::six(), game("BBW/.../W.../.../W.. b 3 4 0", "b4"));
    let run = |args: &[&str]| {
        let text = under(tables.root(), args, game.as_str()).ok();
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let [short, whole] = [run(&["review", "-"]), run(&["review", "-", "--whole-lines"])];
    assert!(short.contains("b4 lets White force a double threat on c1 and e3"), "{short}");
    let plies = |text: &str| text.split_once("can punish it with").unwrap().1.split(' ').count();
    assert!(plies(&short) < 8 && plies(&whole) > 8, "{short}\n{whole}");
    assert!(run(&["review", "-", "--summary"]).contains("By reason: double threat 1."));
}

#[test]
fn a_worksheet_sets_the_positions_of_a_file_or_the_errors_of_a_player() {
    let tables = common::six();
    let sheet = |args: &[&str], input: &str| {
        under(tables.root(), &[&["worksheet", "-", "--variant", "six"], args].concat(), input)
    };
    let own = ".BW/.../.B../..W/..W b 3 4 0\n\nBBW/.../W.../.../W.. b 3 4 0\n.BW/.../.B../..W/..W b 3 4 0\n";
    assert_eq!(sheet(&[], own).ok().matches("<svg").count(), 2);
    let season = "[White \"Ada\"]\n[Black \"Bo\"]\n\n1. a5 b4 2. c5 d2 3. e5xb4 b4 1-0";
    assert_eq!(sheet(&["--errors", "--player", "bo"], season).ok().matches("<svg").count(), 2);
    sheet(&["--json"], season).fails(2, "--json does not apply");
    sheet(&["--errors", "--player", "Cy"], season).fails(2, "no error of a player named Cy");

    let diagram = |flags: &[&str]| {
        under(
            tables.root(),
            &[&["probe", "--svg", "--variant", "six", "a5 b4 c5"], flags].concat(),
            "",
        )
        .ok()
    };
    assert!(diagram(&[]).contains("draws") && !diagram(&["--hide-answer"]).contains("draw"));
}
