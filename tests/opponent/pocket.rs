//! Unbeatable, on the pocket of six men's game.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use merels::engine::{Coverage, Engine, Level, Tables};
use merels::{
    Database, DrawLimit, Game, Men, Outcome, Pocket, RuleSet, Side, SolveError, SolveEvent, Solver,
    TableError, Variant,
};

use crate::random_mover;

fn six(men: u8) -> RuleSet {
    RuleSet::of(Variant::Six.into(), Men::new(men).unwrap(), DrawLimit::NONE).unwrap()
}

fn pocket(men: u8) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    Solver::new(&root, six(men)).pocket(true).run().unwrap();
    root
}

fn files(root: &Path) -> Vec<(std::ffi::OsString, Vec<u8>)> {
    let entries = fs::read_dir(root.join("six-men4-limit-none")).unwrap().map(Result::unwrap);
    let mut files: Vec<_> =
        entries.map(|it| (it.file_name(), fs::read(it.path()).unwrap())).collect();
    files.sort();
    files
}

#[test]
fn it_never_makes_a_losing_move_and_wins_what_is_given() {
    let (pocket, solved) = (pocket(5), tempfile::tempdir().unwrap());
    Solver::new(&solved, six(5)).run().unwrap();
    let (tables, rules) =
        (Database::open(&solved, six(5)).unwrap(), six(5).with_draw_limit(DrawLimit::default()));
    // It needs no pocket where there are tables.
    for (root, level) in [(&pocket, Level::Perfect), (&solved, Level::Unbeatable)] {
        let (backing, mut wins) = (Tables::new(root).for_rules(rules).unwrap(), 0);
        assert_eq!(backing.coverage() == Coverage::Pocket, level == Level::Perfect);
        for seed in 0..20 {
            // So shallow a search would soon go wrong by itself.
            let engine = Engine::new(level).tables(backing.clone()).depth(2).seed(seed);
            let (mut game, mut other) = (Game::new(rules.into()), random_mover(seed));
            let own = [Side::White, Side::Black][seed as usize % 2];
            while let Some(choice) = engine.choose(&game).unwrap() {
                if game.position().turn() != own {
                    game.play(other(&game)).unwrap();
                    continue;
                }
                assert_eq!((choice.level, choice.value()), (Level::Unbeatable, None));
                game.play(choice.mv).unwrap();
                assert_ne!(tables.outcome(game.position()).unwrap(), Outcome::Win);
            }
            wins += u32::from(game.ending().unwrap().winner() == Some(own));
        }
        assert!(wins >= 12, "{wins}");
    }
}

#[test]
fn a_pocket_that_was_stopped_or_damaged_is_completed_with_the_same_bytes() {
    let (whole, root) = (files(pocket(4).path()), tempfile::tempdir().unwrap());
    let solver = Solver::new(&root, six(4)).pocket(true).threads(1);
    for share in [0.2, 0.55] {
        let stop = Arc::new(AtomicBool::new(false));
        let stopped = solver.clone().stop_flag(stop.clone()).run_with(|event| {
            if matches!(event, SolveEvent::Solving { fraction, .. } if fraction > share) {
                stop.store(true, Ordering::Relaxed);
            }
        });
        assert!(matches!(stopped, Err(SolveError::Stopped)), "{stopped:?}");
        assert!(matches!(Pocket::open(&root, six(4)), Err(TableError::NoPocket { .. })));
        assert_eq!(Tables::new(&root).for_rules(six(4)).unwrap().coverage(), Coverage::Missing);
    }
    solver.run().unwrap();
    assert!(files(root.path()) == whole);

    let path = root.path().join("six-men4-limit-none/0-1_4-3.safe");
    for at in 0..fs::read(&path).unwrap().len() {
        let mut bytes = fs::read(&path).unwrap();
        bytes[at] ^= 4;
        fs::write(&path, &bytes).unwrap();
        let error = Pocket::open(&root, six(4)).unwrap().safe_moves(&six(4).start()).unwrap_err();
        assert!(error.to_string().contains("--pocket --variant six --men 4"), "{error}");
        bytes[at] ^= u8::from(at > 0) * 4;
        fs::write(&path, &bytes).unwrap();
        if at == 0 {
            solver.run().unwrap();
        }
    }
    assert!(files(root.path()) == whole);
}

#[cfg(feature = "cli")]
#[test]
fn the_commands_play_it_by_default_under_its_own_name() {
    let root = tempfile::tempdir().unwrap();
    let run = |command: &str, more: &[&str], input: &str| {
        let words = ["--variant", "six", "--men", "4"].into_iter().chain(command.split(' '));
        let words: Vec<&str> = words.chain(more.iter().copied()).collect();
        let run = crate::run(Some(root.path()), &words, input);
        (run.status, run.err + &run.out)
    };
    let says = |(status, text): (i32, String), wanted: i32, parts: &[&str]| {
        assert_eq!(status, wanted, "{text}");
        crate::assert_in_order(&text, parts);
        text
    };
    says(run("pack --pocket", &[root.path().to_str().unwrap()], ""), 0, &["Packed the pocket"]);
    says(
        run("verify --all --journal", &[root.path().to_str().unwrap()], ""),
        0,
        &["never loses as White or as Black"],
    );
    says(run("tables", &[], ""), 0, &["0 of", "pocket"]);
    says(run("probe start", &[], ""), 3, &["no tables"]);
    says(run("probe start --draw-limit none", &[], ""), 3, &["no tables"]);
    says(run("play", &[], "quit\n"), 0, &["only the pocket", "The opponent is unbeatable."]);
    let text = says(run("match --games 2 --depth 2", &[], ""), 0, &["unbeatable"]);
    assert!(!text.contains("outside") && !text.contains("perfect v"), "{text}");

    let (lost, outside) = ("BB./W../W..B/.W./... w 0 0", "outside its proof");
    says(run("match unbeatable random --games 1 --depth 2 --start", &[lost], ""), 0, &[outside]);
    says(run("uci", &[], &format!("position fen {lost}\ngo depth 2\n")), 0, &[outside, "bestmove"]);
    let text = says(run("uci --level unbeatable", &[], "go depth 2\n"), 0, &["bestmove"]);
    assert!(!text.contains("info string"), "{text}");

    fs::remove_file(root.path().join("six-men4-limit-none/4-4_0-0.safe")).unwrap();
    says(run("verify", &[], ""), 3, &["4-4_0-0.safe is missing", "--pocket"]);
    says(run("play", &[], "quit\n"), 0, &["The pocket there lacks files", "The opponent is hard."]);
    says(run("tables --remove --draw-limit none", &[], ""), 0, &["There are no tables"]);
}
