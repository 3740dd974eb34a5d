//! The files of a rule set: which are there, whether they are whole, and their digests.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use blake3::{Hash, Hasher};
use rayon::prelude::*;

use super::game::{OwnState, has_dtc, is_limited, sectors};
use super::report::{Abort, Digest, Fault, Report, VerifyError};
use super::worth::{Equation, Measure};
use super::{Run, Stage};
use crate::index::Sector;
use crate::rules::RuleSet;
use crate::table::catalog::present;
use crate::table::format::{Content, Header, TableId};
use crate::table::reader::{TableFile, path};
use crate::table::{TableError, solve_command};

/// Game, men, draw limit, content and digest, a line for each.
const ON_RECORD: &str = include_str!("../../data/digests.tsv");

/// The kinds of table that have a digest for the whole rule set.
const NAMED: [(Content, &str); 3] =
    [(Content::Outcomes, "outcomes"), (Content::Dtc, "dtc"), (Content::Dtm, "dtm")];

/// The slots that are hashed at once. BLAKE3 is fastest when it is given many of its chunks.
const HASH_BATCH: u64 = 1 << 19;

struct WholeFile {
    /// Its rules need not be those of the folder, where rule sets share the table.
    header: Header,
    /// The hash of the file's bytes, by which the journal knows it. Zeros if there is no journal.
    bytes: Hash,
    /// The hash of its values, once they have been decoded.
    digest: OnceLock<Hash>,
}

/// The files that passed their checksums.
pub(super) struct Files<'a> {
    run: &'a Run<'a>,
    found: Vec<TableId>,
    whole: HashMap<(Sector, Content), WholeFile>,
}

impl<'a> Files<'a> {
    /// Checks every file's checksums, and tells `report` which files there are.
    pub fn check(run: &'a Run<'a>, report: &mut Report) -> Result<Files<'a>, VerifyError> {
        let (root, rule_set) = (run.root, run.rule_set);
        let found = present(root, rule_set)?;
        if found.is_empty() {
            return Err(TableError::Missing { root: root.into(), rule_set, sector: None }.into());
        }
        let mut whole = HashMap::new();
        for (id, file) in found.iter().zip(each(run, &found, |id| inspect(run, id))) {
            whole.extend(report.record(file)?.map(|file| ((id.sector, id.content), file)));
        }

        let has = |content| found.iter().any(|id| id.content == content);
        report.files = whole.len();
        let first = |packed| {
            let kind = |id: &TableId| is_of_a_pack(&whole.get(&(id.sector, id.content))?.header);
            found.iter().copied().find(|id| kind(id) == Some(packed))
        };
        let (packed, solved) = (first(true), first(false));
        report.pack = packed.is_some() && solved.is_none();
        report.derived = whole.values().filter(|file| file.header.is_derived()).count();
        report.outcomes_only = report.pack && !has(Content::Dtc);
        report.dtm = has(Content::Dtm) && !is_limited(rule_set);
        let wanted = |content: &Content| match content {
            Content::Outcomes => true,
            Content::Dtc => !report.outcomes_only,
            Content::Dtm => report.dtm,
            _ => report.outcomes_only,
        };
        let wanted = Content::ALL.into_iter().filter(wanted);
        let missing = wanted.flat_map(|content| tables(rule_set, content));
        report.missing = missing.filter(|id| !found.contains(id)).map(TableId::file_name).collect();
        report.build_command = (!report.missing.is_empty() && !report.pack)
            .then(|| solve_command(root, rule_set, report.dtm));
        if let Some((packed, solved)) = packed.zip(solved) {
            let text = format!("it is part of a pack, but {} is not", solved.file_name());
            report.faults.push(Fault::new(Some(path(root, packed)), text));
        }
        let known = Content::ALL.map(|content| tables(rule_set, content).collect::<Vec<_>>());
        for &id in found.iter().filter(|id| !known[id.content as usize].contains(id)) {
            let text = "these rules have no such table; delete it".into();
            report.faults.push(Fault::new(Some(path(root, id)), text));
        }
        Ok(Files { run, found, whole })
    }

    /// Decodes the files that have no digest yet, and gives `report` those of the rule set.
    pub fn hash(&self, report: &mut Report) -> Result<(), VerifyError> {
        let unhashed: Vec<_> =
            self.found.iter().copied().filter(|&id| self.lacks_digest(id)).collect();
        let hash = |id| self.set_digest(id, digest(self.run, &self.open(id)?, |byte| byte)?);
        for hashed in each(self.run, &unhashed, hash) {
            report.files -= usize::from(report.record(hashed)?.is_none());
        }
        let rule_set = self.run.rule_set;
        for (content, name) in NAMED {
            let ids: Vec<TableId> = tables(rule_set, content).collect();
            if let Some(digest) = self.digest(&ids).filter(|_| !ids.is_empty()) {
                let blake3 = digest.to_string();
                let matches = on_record(rule_set, name).map(|known| known == blake3);
                report.digests.push(Digest { content: name, blake3, matches });
            }
        }
        Ok(())
    }

    pub fn found(&self) -> &[TableId] {
        &self.found
    }

    /// The hash of a table's values, if it is whole and has been hashed.
    pub fn digest_of(&self, id: TableId) -> Option<Hash> {
        self.whole.get(&(id.sector, id.content))?.digest.get().copied()
    }

    /// Whether a table is whole, but has yet to be hashed.
    pub fn lacks_digest(&self, id: TableId) -> bool {
        self.whole.get(&(id.sector, id.content)).is_some_and(|file| file.digest.get().is_none())
    }

    pub fn is_derived(&self, id: TableId) -> bool {
        self.whole.get(&(id.sector, id.content)).is_some_and(|file| file.header.is_derived())
    }

    /// Notes the hash of all of a table's values, which must be any that its file carries.
    pub fn set_digest(&self, id: TableId, digest: Hash) -> Result<(), Abort> {
        let file = &self.whole[&(id.sector, id.content)];
        if let Some(source) = source(&file.header).filter(|&source| source != digest) {
            let (at, [found, expected]) =
                (path(self.run.root, id), [digest, source].map(|hash| hash.to_string()));
            return Err(
                Fault::mismatch(Some(at), "the digest of its values", found, expected).into()
            );
        }
        self.run.journal.add(file.bytes, *file.digest.get_or_init(|| digest));
        Ok(())
    }

    /// The hash of the digests of these tables, if all are whole.
    fn digest(&self, ids: &[TableId]) -> Option<Hash> {
        let mut hasher = Hasher::new();
        for &id in ids {
            hasher.update(self.digest_of(id)?.as_bytes());
        }
        Some(hasher.finalize())
    }

    /// A hash of all that a check of this equation reads.
    pub fn fingerprint(&self, equation: Equation) -> Hash {
        let mut hasher = Hasher::new();
        for file in self.inputs(equation).iter().map(|id| &self.whole[&(id.sector, id.content)]) {
            hasher.update(file.bytes.as_bytes());
        }
        hasher.finalize()
    }

    /// The equations whose tables are all there, each after those that it rests on.
    pub fn equations(&self, dtm: bool) -> Vec<Equation> {
        let rule_set = self.run.rule_set;
        // Derived outcomes and dtm satisfy their equation by definition, so there is none to check.
        let is_stored = |id: TableId| id.content == Content::Dtc || !self.is_derived(id);
        let ready = |equation: &Equation| {
            equation.tables().all(is_stored)
                && self.inputs(*equation).iter().all(|id| self.is_whole(id))
        };
        let of_sector = |sector| {
            let with_dtm = Equation::all(rule_set, sector, dtm);
            if with_dtm.iter().all(ready) {
                with_dtm
            } else {
                Equation::all(rule_set, sector, false)
            }
        };
        sectors(rule_set).into_iter().flat_map(of_sector).filter(ready).collect()
    }

    /// The equation of the start's dtm, if that is derived. A full check works a derived table out
    /// where a ply leads to it, and none leads there.
    pub fn derived_start(&self) -> Option<Equation> {
        let rule_set = self.run.rule_set;
        let start = Equation {
            rule_set,
            sector: OwnState::start(rule_set).sector(),
            measure: Measure::Dtm,
        };
        let is_ready = self.inputs(start).iter().all(|id| self.is_whole(id));
        (is_ready && self.is_derived(start.table(Content::Dtm))).then_some(start)
    }

    fn is_whole(&self, id: &TableId) -> bool {
        self.whole.contains_key(&(id.sector, id.content))
    }

    /// The tables of an equation, and those that any of them is derived from.
    fn inputs(&self, equation: Equation) -> Vec<TableId> {
        let own = equation.inputs();
        let derived = own.iter().filter(|&&id| self.is_derived(id));
        let equations = derived
            .flat_map(|id| Equation::all(id.rule_set, id.sector, id.content == Content::Dtm));
        equations.flat_map(Equation::inputs).chain(own.iter().copied()).collect()
    }

    /// Opens a table again, and makes sure that it is still the one that was checked. There are
    /// too many to keep open.
    pub fn open(&self, id: TableId) -> Result<TableFile, Abort> {
        let file = TableFile::open(self.run.root, id)?;
        if self.whole.get(&(id.sector, id.content)).is_none_or(|was| was.header != *file.header()) {
            let text = "it was replaced during the check; verify again".into();
            return Err(Fault::new(Some(file.path()), text).into());
        }
        Ok(file)
    }
}

/// The tables of one kind that a rule set can have, in the order of its digest.
fn tables(rule_set: RuleSet, content: Content) -> impl Iterator<Item = TableId> {
    let exists = move |sector: &Sector| match content {
        Content::Outcomes => true,
        Content::Dtc => has_dtc(*sector),
        Content::Dtm => !is_limited(rule_set),
        _ => has_dtc(*sector) && is_limited(rule_set),
    };
    let sectors = sectors(rule_set).into_iter().filter(exists);
    sectors.map(move |sector| TableId { rule_set, sector, content })
}

/// Whether a table is part of a pack. One that a solve derives too may be solved or packed.
fn is_of_a_pack(header: &Header) -> Option<bool> {
    let is_either = header.is_derived() && header.id.is_derived_in_solves();
    (!is_either).then(|| header.is_packed())
}

fn source(header: &Header) -> Option<Hash> {
    header.is_packed().then(|| header.source_digest.into())
}

/// Does `work` on each of these tables, in parallel.
pub(super) fn each<T: Send>(
    run: &Run,
    ids: &[TableId],
    work: impl Fn(TableId) -> Result<T, Abort> + Sync,
) -> Vec<Result<T, Abort>> {
    let done = AtomicUsize::new(0);
    let work = |&id: &TableId| {
        let fraction = done.fetch_add(1, Ordering::Relaxed) as f64 / ids.len() as f64;
        run.tell(Stage::Files, fraction, &id.file_name());
        run.go_on().and_then(|()| work(id))
    };
    ids.par_iter().with_max_len(1).map(work).collect()
}

fn inspect(run: &Run, id: TableId) -> Result<WholeFile, Abort> {
    let file = TableFile::open(run.root, id)?;
    let header = *file.header();
    file.check_checksums()?;
    let bytes = match run.journal.is_kept() {
        true => file.hash()?,
        false => [0; 32].into(),
    };
    let digest = if header.is_derived() { source(&header) } else { run.journal.get(bytes) };
    Ok(WholeFile { header, bytes, digest: digest.map_or_else(OnceLock::new, OnceLock::from) })
}

/// The hash of a stored table's decoded values, after `keep` has had each byte.
pub(super) fn digest(run: &Run, file: &TableFile, keep: impl Fn(u8) -> u8) -> Result<Hash, Abort> {
    let (mut hasher, mut values) = (Hasher::new(), Vec::new());
    let (mut cursor, slots) = (file.in_order(), file.header().slots);
    for start in (0..slots).step_by(HASH_BATCH as usize) {
        run.go_on()?;
        cursor.read(start..slots.min(start + HASH_BATCH), &mut values)?;
        values.iter_mut().for_each(|byte| *byte = keep(*byte));
        hasher.update(&values);
    }
    Ok(hasher.finalize())
}

fn on_record(rule_set: RuleSet, content: &str) -> Option<&'static str> {
    let limit = rule_set.draw_limit.plies().map_or("none".into(), |plies| plies.to_string());
    let endgame = rule_set.draw_limit.endgame().plies().map(|plies| format!("-endgame-{plies}"));
    let (morris, limit) = (rule_set.morris(), limit + &endgame.unwrap_or_default());
    let house_rules = morris.house_rules().map(|(rule, value)| format!("-{rule}-{value}"));
    let game = morris.variant.to_string() + &house_rules.collect::<String>();
    let key = format!("{game}\t{}\t{limit}\t{content}\t", rule_set.men_in_short());
    ON_RECORD.lines().find_map(|line| line.strip_prefix(&key))
}

/// A fault for each digest that is not the one on record.
pub(super) fn digest_faults(rule_set: RuleSet, digests: &[Digest]) -> Vec<Fault> {
    let fault = |digest: &Digest| {
        let known = on_record(rule_set, digest.content).filter(|&known| known != digest.blake3)?;
        let what = format!("the digest of the {}", digest.content);
        Some(Fault::mismatch(None, &what, digest.blake3.clone(), known.into()))
    };
    digests.iter().filter_map(fault).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::rules::{DrawLimit, Men, Morris};

    /// A row that is misspelt, or hidden by an earlier one, would never be compared.
    #[test]
    fn every_row_on_record_is_that_of_some_rule_set() {
        let rows: Vec<Vec<_>> = ON_RECORD.lines().map(|row| row.split('\t').collect()).collect();
        let mut seen = BTreeSet::new();
        for row in &rows[1..] {
            let [_, men, limit, content, digest] = row[..] else { panic!("{row:?}") };
            let (white, black) = men.split_once('v').unwrap_or((men, men));
            let hands: [Men; 2] = [white, black].map(|men| men.parse().unwrap());
            let (limit, endgame) = limit.split_once("-endgame-").unwrap_or((limit, "none"));
            let [limit, endgame] = [limit, endgame].map(|of| of.parse::<DrawLimit>().unwrap());
            let most = hands[0].max(hands[1]);
            let of = |morris| RuleSet::of(morris, most, limit.with_endgame(endgame));
            let mut rule_sets = Morris::all().flat_map(|morris| of(morris)?.with_hands(hands));
            assert!(rule_sets.any(|of| on_record(of, content) == Some(digest)), "{row:?}");
            assert!(NAMED.iter().any(|&(_, name)| name == content), "{row:?}");
            assert!(Hash::from_hex(digest).is_ok() && seen.insert(&row[..4]), "{row:?}");
        }
    }
}
