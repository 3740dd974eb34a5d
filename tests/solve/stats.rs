//! What `stats` adds to the tallies: shares, classes, and the positions of the longest distances.

use std::path::Path;

use merels::notation::Reader;
use merels::{Database, RuleSet};
use serde_json::{Value, json};

use crate::{common, merels};

fn sectors(root: &Path, rules: RuleSet, flags: &str) -> Vec<Value> {
    let (variant, flying) = (rules.morris().variant, rules.morris().flying);
    let (men, limit) = (rules.men(), rules.draw_limit);
    let rules = format!("--variant {variant} --flying {flying} --men {men} --draw-limit {limit}");
    let output = merels(root, &format!("stats --json {rules} {flags}")).output().unwrap();
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["sectors"].as_array().unwrap().clone()
}

/// Checks that each sector's position is in it and has its longest distance, and that its classes
/// add up.
pub fn are_borne_out(tables: &Database) {
    for sector in sectors(tables.root(), tables.rule_set(), "--classes") {
        for (name, nth) in [("max_dtc", 0), ("max_dtm", 1)] {
            let found = sector[format!("{name}_position")].as_str().map(|text| {
                let position = Reader::only(tables.rule_set()).position(text).unwrap();
                let own = merels::Sector::of(&position).unwrap();
                assert_eq!(
                    json!([own.men(), own.hands()]),
                    json!([sector["men"], sector["hands"]])
                );
                let value = tables.probe(&position).unwrap();
                [value.dtc(), value.dtm()][nth].unwrap()
            });
            assert_eq!(json!(found), sector[name], "{sector}");
        }
        if let Some(counts) = sector["by_class"].as_object() {
            let sum: u64 = counts.values().map(|count| count.as_u64().unwrap()).sum();
            assert_eq!(sector["classes"], sum, "{sector}");
        }
    }
}

#[test]
fn classes_are_counted_as_export_lists_them() {
    let (root, rules) = (common::root(3, "50"), common::rule_set(3, "50"));
    let three_each = &sectors(&root, rules, "--classes")[0];
    let export = merels(&root, "export --men 3 --sector 3,3").output().unwrap().stdout;
    let rows = String::from_utf8(export).unwrap();
    let count = |outcome| rows.lines().filter(|row| row.split(',').nth(7) == Some(outcome)).count();
    let listed = json!({"wins": count("win"), "draws": count("draw"), "losses": count("loss")});
    assert_eq!(three_each["by_class"], listed);
    assert_eq!(three_each["classes"], rows.lines().count() - 1);
}

#[test]
fn the_text_has_shares_and_positions_unless_the_search_is_declined() {
    let text = |flags| {
        let output = merels(&common::root(3, "50"), &format!("stats --men 3 {flags}")).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    let (full, quick) = (text(""), text("--no-positions"));
    assert!(full.contains("2232160  82.92          4112   0.15        455648  16.93"), "{full}");
    assert!(full.contains("3  3   0  0   dtc  26  ") && !quick.contains("dtc  26  "), "{full}");
}
