//! Saving a game changes that game's text, and nothing else in the file.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Stdio};

use merels::notation::{Reader, decode_as};
use tempfile::TempDir;

use crate::{Run, assert_in_order, program, run};

/// A file in a folder of its own.
struct Saved {
    path: PathBuf,
    _folder: TempDir,
}

impl Saved {
    fn named(name: &str, bytes: impl AsRef<[u8]>) -> Saved {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        Saved { path, _folder: folder }
    }

    /// With the game `1. d6`, saved by `play`.
    fn begun() -> Saved {
        let saved = Saved::named("g.pgn", "");
        saved.run("play --side both", "d6\nsave! FILE");
        saved
    }

    fn words(&self, text: &str) -> Vec<String> {
        text.split(' ').map(|word| word.replace("FILE", self.path.to_str().unwrap())).collect()
    }

    fn run(&self, args: &str, input: &str) -> Run {
        let args = self.words(args);
        run(None, &args.iter().map(|it| &**it).collect::<Vec<_>>(), self.words(input).join(" "))
    }

    fn add_games(&self, more: &str) -> Run {
        self.run(format!("match easy easy --games 2 --save FILE {more}").trim(), "")
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    /// The first three plies of each game.
    fn games(&self, encoding: Option<&str>) -> Vec<String> {
        let bytes = fs::read(&self.path).unwrap();
        let text = decode_as(&bytes, encoding).unwrap();
        let games = Reader::default().games(&text).map(Result::unwrap);
        games.map(|game| game.moves().take(3).map(|mv| format!("{mv} ")).collect()).collect()
    }

    /// A game that is kept in the file, and waits for Black's first move.
    fn resume(&self) -> Sitting {
        let mut command = program(None);
        command.args(self.words("play --resume FILE --save FILE"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut sitting = Sitting { child, lines };
        sitting.until_board();
        sitting
    }
}

struct Sitting {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Sitting {
    /// What it says before it next shows the board, by when it has saved.
    fn until_board(&mut self) -> String {
        self.lines
            .by_ref()
            .map(Result::unwrap)
            .take_while(|line| !line.starts_with("   a "))
            .collect()
    }

    fn play(&mut self, mv: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{mv}").unwrap();
        self.until_board()
    }
}

impl Drop for Sitting {
    fn drop(&mut self) {
        self.child.wait().unwrap();
    }
}

#[test]
fn games_that_a_match_adds_meanwhile_stay() {
    let saved = Saved::begun();
    let mut sitting = saved.resume();
    assert_eq!(saved.add_games("").status, 0);
    let added = saved.games(None).split_off(1);
    sitting.play("f4");
    assert_eq!((added.len(), saved.games(None)), (2, [vec!["d6 f4 ".into()], added].concat()));
    assert!(saved.run("play --resume FILE", "").out.contains("Moves: d6 f4\n"));
}

#[test]
fn two_sittings_on_one_file_each_keep_their_game() {
    let saved = Saved::begun();
    let [mut first, mut second] = [saved.resume(), saved.resume()];
    first.play("f4");
    assert!(second.play("d2").contains("both are kept"));
    first.play("b4");
    second.play("g4");
    assert_eq!(saved.games(None), ["d6 f4 b4 ", "d6 d2 g4 "]);
    assert!(saved.run("play --resume FILE", "").err.contains("--game N"));
    assert!(saved.run("play --resume FILE --game 2", "").out.contains("Moves: d6 d2 g4"));
}

#[test]
fn the_users_own_words_stay_wherever_they_stand() {
    let saved = Saved::begun();
    let game = saved
        .text()
        .replace("\n1. d6", "\nPlayed on the train\n% kept\n1. d6")
        .replace("*\n", "* {so far}\n");
    let (above, below) = ("Für später\r\n\r\n", "Ask Ann what she thinks.\r\n");
    fs::write(&saved.path, [above, &game.replace('\n', "\r\n"), below].concat()).unwrap();
    for mv in ["f4", "b4"] {
        saved.run("play --resume FILE", &format!("{mv}\nsave"));
    }
    let text = saved.text();
    assert!(text.starts_with(above) && text.ends_with(below), "{text}");
    assert_in_order(&text, &["Played on the train", "kept", "1. d6 {so far} 1... f4 2. b4 *\r\n"]);
    assert_eq!(
        (text.matches("so far").count(), text.matches('\r').count()),
        (1, text.matches('\n').count())
    );
}

#[cfg(unix)]
#[test]
fn the_mode_and_a_link_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let saved = Saved::begun();
    fs::set_permissions(&saved.path, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&saved.path, saved.path.with_extension("pgn.link")).unwrap();
    for (args, input) in
        [("play --resume FILE.link", "f4\nsave"), ("play --side both", "a1\nsave! FILE")]
    {
        let before = saved.text();
        saved.run(args, input);
        assert_ne!(saved.text(), before);
        assert_eq!(fs::metadata(&saved.path).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn games_are_added_in_the_files_own_encoding_and_apart_from_its_last_line() {
    let old = "1. d6 {Mühle} f4 ; no line end";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{old}").encode_utf16().flat_map(bytes).collect()
    };
    let files: [(Vec<u8>, _); 4] = [
        (old.into(), None),
        (utf16(u16::to_le_bytes), None),
        (utf16(u16::to_be_bytes), None),
        (old.chars().map(|c| c as u8).collect(), Some("windows-1252")),
    ];
    for (bytes, encoding) in files {
        let saved = Saved::named("games", &bytes);
        let ran = saved.add_games(&encoding.map_or(String::new(), |it| format!("--encoding {it}")));
        assert_eq!((ran.status, saved.games(encoding).len()), (0, 3), "{}", ran.err);
        assert!(fs::read(&saved.path).unwrap().starts_with(&bytes));
    }
}

#[test]
fn no_game_is_added_to_a_file_of_another_kind() {
    let table = fs::read("tests/release/stored/version-2/pack/men3-limit-20/0-0_3-3.wdl").unwrap();
    for (name, bytes, cause) in [
        ("0-0_3-3.wdl", &table[..], "not text"),
        ("games.txt", b"id;moves\n1;d6 f4 b4\n", "a table"),
        ("sheet.pgn", b"1,5,14\n2,11,15\n", "a table"),
        ("players.csv", b"name,games\nAnn,3\n", "something else"),
        ("latin.pgn", b"1. d6 {M\xfchle} *", "--encoding"),
        ("tags.pgn", b"[Annotator \"Ann\"]\n", "part of the new game"),
    ] {
        let saved = Saved::named(name, bytes);
        let ran = saved.add_games("");
        assert!(ran.status == 2 && ran.err.contains(cause), "{name}: {}", ran.err);
        assert_eq!(fs::read(&saved.path).unwrap(), bytes);
    }
}

#[test]
fn a_game_of_sanmills_app_resumes_past_our_limit() {
    let text = "[Site \"Sanmill\"]\nW.W/.W./W../.....B/..W/W.B/B.B w 0 0 49\n1. a7-d7 g4-f4 *";
    let ran = Saved::named("g.pgn", text).run("play --side both --resume FILE", "d7-a7");
    assert_in_order(&ran.out, &["100-ply", "Moves: a7-d7 g4-f4 d7-a7"]);
}
