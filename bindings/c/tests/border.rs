//! The functions as C calls them, and the example in C itself.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::{null, null_mut};

use merels::{Men, RuleSet, Solver, Variant};
use merels_c::{
    Merels, MerelsRead, merels_cancel, merels_close, merels_free, merels_open, merels_request,
};

/// What `call` puts in its last argument.
fn written<T>(call: impl FnOnce(*mut *mut c_char) -> T) -> (T, String) {
    let mut out = null_mut();
    let result = call(&raw mut out);
    // SAFETY: it is null, or a text of merels.
    unsafe {
        let text =
            if out.is_null() { "".into() } else { CStr::from_ptr(out).to_string_lossy().into() };
        merels_free(out);
        (result, text)
    }
}

fn open(options: &str, read: MerelsRead) -> Result<Box<Merels>, String> {
    let options = CString::new(options).unwrap();
    // SAFETY: the text ends in a zero, and an engine is a box.
    let (merels, error) =
        written(|out| unsafe { merels_open(options.as_ptr(), read, null_mut(), out) });
    assert_eq!(merels.is_null(), !error.is_empty());
    // SAFETY: as above.
    if merels.is_null() { Err(error) } else { Ok(unsafe { Box::from_raw(merels) }) }
}

fn ask(merels: &Merels, path: &CStr, body: &CStr) -> (i32, String) {
    // SAFETY: the engine is open, and the texts end in zeros.
    written(|out| unsafe { merels_request(merels, path.as_ptr(), body.as_ptr(), out) })
}

#[test]
fn bad_arguments_are_refused_by_their_cause() {
    for (options, cause) in [
        ("{\"table\": 1}", "unknown field `table`"),
        ("{\"tables\": \"nowhere\"}", "no folder nowhere"),
    ] {
        assert!(open(options, None).err().unwrap().contains(cause));
    }
    let merels = open("", None).unwrap();
    assert_eq!(ask(&merels, c"game", c"{}").0, 200);
    assert!(ask(&merels, c"game", c"\xff").1.contains("`body` is not UTF-8"));
    assert!(ask(&merels, c"probe?position=start", c"").1.contains("no_tables"));
    // SAFETY: each takes null pointers.
    unsafe {
        assert_eq!(merels_request(null(), null(), null(), null_mut()), 400);
        assert_eq!(merels_request(&*merels, null(), null(), null_mut()), 404);
        merels_cancel(null());
        merels_close(null_mut());
    }
}

#[test]
fn a_reader_that_fails_or_overstates_gives_an_error() {
    unsafe extern "C" fn claims<const COUNT: i64>(
        _: *mut c_void,
        _: *const c_char,
        _: u64,
        _: *mut u8,
        _: u32,
    ) -> i64 {
        COUNT
    }
    for read in [claims::<-1>, claims::<0>, claims::<{ i64::MAX }>] {
        let (_, answer) = ask(&open("", Some(read)).unwrap(), c"probe?position=start", c"");
        assert!(
            answer.contains("tables_not_found") && answer.contains("merels-pack.json"),
            "{answer}"
        );
    }
}

#[test]
fn a_cancel_ends_the_search_that_runs_and_no_later_one() {
    let merels = open("", None).unwrap();
    let nodes = |body: &CStr| {
        let answer: serde_json::Value =
            serde_json::from_str(&ask(&merels, c"reply", body).1).unwrap();
        answer["nodes"].as_u64().unwrap()
    };
    std::thread::scope(|scope| {
        let search = scope.spawn(|| nodes(cr#"{"game": {}, "level": "hard", "nodes": 20000000}"#));
        while !search.is_finished() {
            // SAFETY: the engine is open.
            unsafe { merels_cancel(&*merels) };
            std::thread::yield_now();
        }
        assert!(search.join().unwrap() < 20_000_000);
    });
    assert!(nodes(cr#"{"game": {}, "level": "hard", "nodes": 5000}"#) >= 5000);
}

#[cfg(target_os = "linux")]
#[test]
fn the_example_in_c_plays_a_game_from_a_pocket() {
    use std::process::Command;

    let root = tempfile::tempdir().unwrap();
    let rules = RuleSet::of(Variant::Six.into(), Men::new(4).unwrap(), Default::default());
    Solver::new(&root, rules.unwrap()).pocket(true).run().unwrap();
    let options = serde_json::json!({ "tables": root.path() }).to_string();
    let (_, answer) = ask(&open(&options, None).unwrap(), c"perfect?variant=six&men=4", c"");
    assert!(answer.contains(r#""coverage":"pocket""#), "{answer}");

    let (program, built) = (root.path().join("play"), std::env::current_exe().unwrap());
    let compiler = std::env::var(format!(
        "CARGO_TARGET_{}_UNKNOWN_LINUX_GNU_LINKER",
        std::env::consts::ARCH.to_uppercase()
    ));
    if compiler.is_ok() {
        return eprintln!("the tests are compiled for another machine, so the example is not");
    }
    let mut cc = Command::new("cc");
    cc.current_dir(env!("CARGO_MANIFEST_DIR")).args([
        "-std=c99",
        "-Wall",
        "-Werror",
        "-Iinclude",
        "examples/play.c",
    ]);
    assert!(
        cc.arg(built.with_file_name("libmerels_c.so"))
            .arg("-o")
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    let played = Command::new(program).arg(root.path()).arg("variant=six&men=4").output().unwrap();
    let text = String::from_utf8(played.stdout).unwrap();
    assert!(played.status.success() && text.starts_with("unbeatable plays"), "{text}");
    assert!(
        !text.contains("hard") && text.ends_with(" wins\n") && !text.contains("black wins"),
        "{text}"
    );
}
