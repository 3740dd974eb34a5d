//! Copies of small solved games, and ways to spoil them under valid checksums.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempDir;

use crate::index::Sector;
use crate::rules::{Men, Morris, PointSet, RuleSet, Variant};
use crate::table::catalog::folder;
use crate::table::format::{Content, HEADER_LEN, Header, TableId};
use crate::table::reader::{TableFile, path};
use crate::table::writer::{Folder, Purpose};
use crate::table::{Database, PackContent};
use crate::verify::game::{OwnState, is_limited};
use crate::verify::plain::{Prober, random_states};
use crate::verify::worth::{Measure, Worth};
use crate::verify::{Depth, Report, Verifier};

pub struct TestTables {
    dir: TempDir,
    pub rule_set: RuleSet,
}

pub fn moving(mover: u8, opponent: u8) -> Sector {
    Sector { men: [mover, opponent], hands: [0, 0], morris: Variant::Nine.into() }
}

/// The rule set with these flags, as in `variant six men 5`.
pub fn rules(words: &str) -> RuleSet {
    let words: Vec<_> = words.split(' ').collect();
    RuleSet::default().with(words.chunks(2).map(|rule| (rule[0], rule[1]))).unwrap()
}

pub(in crate::verify) fn slot(state: OwnState) -> u64 {
    state.sector().layout().slot(state.men.map(PointSet::from_bits))
}

impl TestTables {
    pub fn empty(morris: impl Into<Morris>, men: u8, limit: &str) -> TestTables {
        let rule_set = RuleSet::of(morris.into(), Men::new(men).unwrap(), limit.parse().unwrap());
        TestTables::new(rule_set.unwrap())
    }

    pub fn new(rule_set: RuleSet) -> TestTables {
        TestTables { dir: tempfile::tempdir().unwrap(), rule_set }
    }

    pub fn solved(men: u8, limit: &str) -> TestTables {
        TestTables::of(Variant::Nine, men, limit)
    }

    pub fn of(morris: impl Into<Morris>, men: u8, limit: &str) -> TestTables {
        TestTables::empty(morris, men, limit).solve()
    }

    /// A copy of its own of the solved game, with dtm if there is no limit.
    pub fn solve(self) -> TestTables {
        type Contents = Vec<(OsString, Vec<u8>)>;
        static SOLVED: Mutex<Option<HashMap<PathBuf, Contents>>> = Mutex::new(None);
        let (dtm, tables) = (!is_limited(self.rule_set), self);
        let files = folder(tables.root(), tables.rule_set);
        let mut solved = SOLVED.lock().unwrap();
        let name = folder(Path::new(""), tables.rule_set);
        let contents = solved.get_or_insert_default().entry(name).or_insert_with(|| {
            crate::Solver::new(tables.root(), tables.rule_set).dtm(dtm).run().unwrap();
            let entries = fs::read_dir(&files).unwrap().map(Result::unwrap);
            entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
        });
        fs::create_dir_all(&files).unwrap();
        contents.iter().for_each(|(name, bytes)| fs::write(files.join(name), bytes).unwrap());
        tables
    }

    pub fn sector(&self, men: [u8; 2], hands: [u8; 2]) -> Sector {
        Sector { men, hands, morris: self.rule_set.morris() }
    }

    /// Writes a table with `value` in every slot.
    pub fn fill(&self, sector: Sector, content: Content, value: u8) {
        let mut tally = vec![0; 1 << content.bits()];
        tally[usize::from(value)] = sector.arrangements();
        let byte = if content == Content::Outcomes { value * 0x55 } else { value };
        let bytes = vec![byte; content.bytes(sector.layout().slots()) as usize];
        self.write(sector, content, &(bytes, tally));
    }

    pub fn root(&self) -> &Path {
        self.dir.path()
    }

    pub fn verifier(&self) -> Verifier {
        Verifier::new(self.root(), self.rule_set)
    }

    pub fn verify(&self, depth: Depth) -> Report {
        self.verifier().run(depth).unwrap()
    }

    fn id(&self, sector: Sector, content: Content) -> TableId {
        TableId { rule_set: self.rule_set, sector, content }
    }

    pub fn path(&self, sector: Sector, content: Content) -> PathBuf {
        path(self.root(), self.id(sector, content))
    }

    /// A table's decoded bytes and its tally.
    pub fn read(&self, sector: Sector, content: Content) -> (Vec<u8>, Vec<u64>) {
        let file = TableFile::open(self.root(), self.id(sector, content)).unwrap();
        let mut bytes = Vec::new();
        file.cursor().read(0..file.header().slots, &mut bytes).unwrap();
        (bytes, file.tally().unwrap().to_vec())
    }

    pub fn write(&self, sector: Sector, content: Content, (bytes, tally): &(Vec<u8>, Vec<u64>)) {
        let folder = Folder::lock(self.root(), self.rule_set).unwrap();
        let sample = |tile: usize| {
            let slots = sector.layout().tiles()[tile].slots();
            Ok(bytes[content.bytes(slots.start) as usize..content.bytes(slots.end) as usize].into())
        };
        let mut writer = folder.create(self.id(sector, content), Purpose::Solve, sample).unwrap();
        writer.append(bytes).unwrap();
        writer.finish(tally).unwrap().publish().unwrap();
    }

    /// Gives each slot the value that `value` picks, if any, from its number and the number of
    /// the slot that a probe of its arrangement reads.
    pub fn edit(&self, sector: Sector, content: Content, value: impl Fn(u64, u64) -> Option<u8>) {
        let (mut table, layout, bits) =
            (self.read(sector, content), sector.layout(), content.bits());
        for (number, men) in layout.arrangements().enumerate() {
            if let Some(value) = value(number as u64, layout.slot(men)) {
                let (byte, shift) = (&mut table.0[number * bits / 8], number * bits % 8);
                *byte = *byte & !(u8::MAX >> (8 - bits) << shift) | value << shift;
            }
        }
        self.write(sector, content, &table);
    }

    /// Stores `worth` for `state`, in all the slots that hold it.
    pub(in crate::verify) fn set(&self, state: OwnState, measure: Measure, worth: Worth) {
        let (target, stored) = (slot(state), worth.stored());
        let set = |content, value| {
            self.edit(state.sector(), content, |_, slot| (slot == target).then_some(value));
        };
        set(Content::Outcomes, stored.outcome);
        measure.distances().into_iter().for_each(|content| set(content, stored.distance));
    }

    /// A position of `sector`, as its slot holds it, with a worth that suits `wanted`.
    pub(in crate::verify) fn find(
        &self,
        sector: Sector,
        measure: Measure,
        wanted: impl Fn(Worth) -> bool,
    ) -> (OwnState, Worth) {
        let prober = Prober::new(self.root(), self.rule_set);
        let held = |state| OwnState {
            men: sector.layout().arrangement(slot(state)).map(PointSet::bits),
            ..state
        };
        let mut valued = random_states(sector, 1)
            .take(100_000)
            .map(|state| (held(state), prober.expected(state, measure).unwrap()));
        valued.find(|&(_, worth)| wanted(worth)).expect("the sector has such a position")
    }

    pub fn pack(&self, content: PackContent) -> TestTables {
        let pack = TestTables::new(self.rule_set);
        let source = Database::open(self.root(), self.rule_set).unwrap();
        source.pack(pack.root(), content, |_| {}).unwrap();
        pack
    }

    /// Gives the placing phase the derived tables of dtm that a pack has.
    pub fn with_derived_dtm(self) -> TestTables {
        let pack = self.pack(PackContent::WithDtm);
        for sector in self.rule_set.sectors().into_iter().filter(|of| of.hands[0] > of.hands[1]) {
            fs::copy(pack.path(sector, Content::Dtm), self.path(sector, Content::Dtm)).unwrap();
        }
        self
    }

    pub fn set_source(&self, sector: Sector, content: Content, source_digest: [u8; 32]) {
        let mut bytes = fs::read(self.path(sector, content)).unwrap();
        let header = Header { source_digest, ..Header::parse(&bytes).ok().unwrap() };
        bytes[..HEADER_LEN].copy_from_slice(&header.to_bytes());
        fs::write(self.path(sector, content), bytes).unwrap();
    }
}
