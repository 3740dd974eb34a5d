//! Runs the built program.

use std::path::Path;

use serde_json::Value;

use crate::common;

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// The output of a run that must succeed.
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    #[track_caller]
    pub fn fails(self, status: i32, words: &str) {
        assert_eq!(self.status, status, "{}", self.err);
        assert!(self.err.contains(words), "{}", self.err);
    }
}

/// `merels ARGS` on the tables under `root`.
pub fn under(root: &Path, args: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_merels"));
    let output = command
        .env("MERELS_DB", root)
        .env_remove("CLICOLOR_FORCE")
        .args(args)
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// `merels ARGS` with no tables.
pub fn bare(args: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    under(tempfile::tempdir().unwrap().path(), args, input)
}

/// `merels ARGS` on the four-men game with `limit`. The tables with no limit lie beside them.
pub fn four(limit: &str, args: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    common::root(4, "none");
    let rules = ["--men", "4", "--draw-limit", limit];
    under(&common::root(4, limit), &[args, &rules].concat(), input)
}

/// A seeded sample of positions of the four-men game that meet `conditions`.
pub fn sample(limit: &str, count: usize, conditions: &[&str]) -> Vec<String> {
    let count = count.to_string();
    let ran = four(limit, &[&["export", "--json", "--sample", &count], conditions].concat(), "");
    assert_eq!((ran.status, ran.out.lines().count().to_string()), (0, count), "{}", ran.err);
    ran.json_lines().iter().map(|row| row["position"].as_str().unwrap().to_owned()).collect()
}
