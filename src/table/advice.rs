//! What to do about tables that are missing or damaged, in words that the user can run.

use std::path::Path;

use super::catalog::{folder, is_pack_throughout, present, rule_set_of};
use super::format::{Content, TableId};
use crate::rules::{DrawLimit, Rule, RuleSet};

/// The advice for a pack of outcomes alone, where distances are needed.
pub(crate) const GET_DTC: &str =
    "use the full tables, or `merels pack` them into another folder without --outcomes-only";

/// The advice for a pack that lacks files. A solve leaves a pack alone.
pub(crate) const COMPLETE_PACK: &str = "copy the whole pack again, or complete it from whole tables with the `merels pack` that made it";

/// The advice for a `root` that lacks tables of `rule_set`.
pub(crate) fn how_to_get(root: &Path, rule_set: RuleSet) -> String {
    if cfg!(target_family = "wasm") {
        return "use a pack that holds them".into();
    }
    let above = root.parent().filter(|above| folder(above, rule_set) == root);
    if above.is_some() && !folder(root, rule_set).exists() {
        return format!("{} is one rule set's folder, so give the one above it", root.display());
    }
    if is_pack(root, rule_set) {
        return COMPLETE_PACK.into();
    }
    let dtm = rule_set.draw_limit == DrawLimit::NONE
        && present(root, rule_set).is_ok_and(|ids| ids.iter().any(|it| it.content == Content::Dtm));
    format!("build the tables with `{}`", solve_command(root, rule_set, dtm))
}

/// The same for a server's visitor, who is not told its folders.
#[cfg(feature = "service")]
pub(crate) fn how_a_host_gets(root: &Path, rule_set: RuleSet) -> String {
    match is_pack(root, rule_set) {
        true => format!("whoever runs the server must {COMPLETE_PACK}"),
        false => format!(
            "whoever runs the server must build the tables with `merels solve{}` and its --db",
            flags(rule_set, false)
        ),
    }
}

/// The advice for tables without dtm, for a command that is to be given `--draw-limit none` too.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn how_to_get_dtm(root: &Path, rule_set: RuleSet) -> String {
    let rule_set = rule_set.with_draw_limit(DrawLimit::NONE);
    match is_pack(root, rule_set) {
        true => format!(
            "a pack cannot be added to, so build it with `merels solve{} --dtm` under another --db",
            flags(rule_set, false)
        ),
        false => format!("build it with `{}`", solve_command(root, rule_set, true)),
    }
}

/// The advice for a pocket that is missing, unfinished or damaged.
pub(crate) fn how_to_get_pocket(root: &Path, rule_set: RuleSet) -> String {
    match cfg!(target_family = "wasm") {
        true => "use a whole one".into(),
        false => format!("copy it again, or write it with `{}`", pocket_command(root, rule_set)),
    }
}

/// What writes the pocket for the game of `rule_set` under `root`.
pub(crate) fn pocket_command(root: &Path, rule_set: RuleSet) -> String {
    let out = cfg_select! {
        target_family = "wasm" => root.display(),
        _ => crate::shell::word(root),
    };
    format!(
        "merels pack {out} --pocket{}",
        flags(rule_set.with_draw_limit(DrawLimit::default()), false)
    )
}

/// The advice for a table that is damaged.
pub(super) fn how_to_mend(root: &Path, id: TableId) -> String {
    if id.content.is_of_pocket() {
        return how_to_get_pocket(root, id.rule_set);
    }
    if is_pack(root, id.rule_set) {
        return "copy it again, or delete it and run the `merels pack` that made it".into();
    }
    format!("run `{}` to rebuild it", solve_command(root, id.rule_set, id.content == Content::Dtm))
}

fn is_pack(root: &Path, rule_set: RuleSet) -> bool {
    is_pack_throughout(root, rule_set).unwrap_or(false)
}

/// What deletes the tables in one rule set's `folder`.
pub(super) fn remove_command(folder: &Path) -> String {
    let rule_set = folder.file_name().and_then(|name| rule_set_of(name.to_str()?));
    let Some((root, rule_set)) = folder.parent().zip(rule_set) else {
        return "merels tables --remove".into();
    };
    format!("merels tables --remove{}{}", flags(rule_set, true), db_flag(root))
}

/// What builds `rule_set` under `root`.
pub(crate) fn solve_command(root: &Path, rule_set: RuleSet, dtm: bool) -> String {
    format!(
        "merels solve{}{}{}",
        flags(rule_set, false),
        db_flag(root),
        if dtm { " --dtm" } else { "" }
    )
}

/// The flags that choose `rule_set`, each after a blank. The usual men and draw limit are left
/// out, unless they are to be `spelt_out`.
fn flags(rule_set: RuleSet, spelt_out: bool) -> String {
    let mut settings: Vec<_> = rule_set.settings().collect();
    for rule in [Rule::Men, Rule::DrawLimit].into_iter().filter(|_| spelt_out) {
        let rule = if rule == Rule::Men && rule_set.has_handicap() { Rule::Hands } else { rule };
        settings.retain(|(name, _)| *name != rule.row().name);
        settings.push((rule.row().name, rule.of(&rule_set.into()).to_string()));
    }
    settings.iter().map(|(name, value)| format!(" --{} {value}", name.replace('_', "-"))).collect()
}

#[cfg_attr(target_family = "wasm", expect(unused_variables))]
fn db_flag(root: &Path) -> String {
    #[cfg(not(target_family = "wasm"))]
    if super::default_root().is_none_or(|default| default != root) {
        return format!(" --db {}", crate::shell::word(root));
    }
    String::new()
}
