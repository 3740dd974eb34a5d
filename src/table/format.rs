//! The bytes of a table file, as `docs/format.md` specifies them: a header, a model, the blocks,
//! and a trailer with the tally and the block index. Numbers are little-endian.

use std::ops::Range;

use crate::index::Sector;
use crate::rules::{GameRules, Morris, Rule, RuleSet, Stated, Variant};

/// The version that is written. Version 1 has no model, and its blocks are zstd frames.
pub(crate) const VERSION: u16 = 3;
pub(crate) const HEADER_LEN: usize = 96;
const MAGIC: &[u8; 8] = b"MERELS\r\n";

/// The header's number for a game. The standard game has 1.
const fn game_number(morris: Morris) -> u8 {
    1 + morris.variant as u8 + 16 * !morris.flying as u8 + 32 * morris.full_board as u8
}

/// The rules whose codes follow each other from byte 84 of the header. The hands come after them.
const HOUSE_RULES: [Rule; 4] =
    [Rule::Protection, Rule::DoubleMill, Rule::Shuttle, Rule::EndgameLimit];

/// What a file holds for each slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Content {
    /// Two bits, the first slot lowest: [`LOSS`], [`DRAW`] or [`WIN`].
    Outcomes,
    /// A byte: 0 for a draw, else one more than the dtc.
    Dtc,
    /// A byte: 0 for a draw, else one more than the dtm.
    Dtm,
    /// As [`Content::Dtc`], but 0 too unless it is within [`LATE_PLIES`] of the draw limit.
    LateDtc,
    /// Two bits, in a [pocket](super::pocket): 1 if its opponent is to move and cannot leave its set.
    Safe,
    /// The same if the pocket is to move, and has a move to a safe position.
    Holds,
}

/// How a file holds its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// In blocks of [the codec](super::codec).
    Stored,
    /// It has no blocks: a position's value is that of its best move.
    Derived,
    /// As stored, but each outcome is XORed with the one that its dtc [suggests](by_parity).
    BesideDtc,
    /// A set, by [its members](super::pocket::list).
    Listed,
    /// A set, by [the chance of each slot](super::pocket::predict).
    Predicted,
}

/// The outcome that nearly always goes with a byte of dtc: the winner makes the last move.
pub(crate) const fn by_parity(dtc: u8) -> u8 {
    match dtc {
        0 => DRAW,
        _ if dtc % 2 == 1 => LOSS,
        _ => WIN,
    }
}

/// The longest distance that a table may hold, which is the longest draw limit.
pub(crate) const LONGEST: u8 = 250;

/// The counts of quiet plies that a pack of outcomes alone can always answer for.
pub(crate) const LATE_PLIES: u32 = 10;

pub(crate) const LOSS: u8 = 0;
pub(crate) const DRAW: u8 = 1;
pub(crate) const WIN: u8 = 3;

impl Content {
    /// Those of tables and their packs.
    pub const ALL: [Content; 4] = [Content::Outcomes, Content::Dtc, Content::Dtm, Content::LateDtc];
    pub const POCKET: [Content; 2] = [Content::Safe, Content::Holds];

    pub const fn extension(self) -> &'static str {
        ["wdl", "dtc", "dtm", "late", "safe", "hold"][self as usize]
    }

    /// Bits in a value.
    pub const fn bits(self) -> usize {
        if matches!(self, Content::Dtc | Content::Dtm | Content::LateDtc) { 8 } else { 2 }
    }

    /// The bytes that this many slots take.
    pub const fn bytes(self, slots: u64) -> u64 {
        slots * self.bits() as u64 / 8
    }

    /// The value of `slot` in `bytes`, which start at slot 0.
    #[inline]
    pub const fn value(self, bytes: &[u8], slot: usize) -> u8 {
        if self.bits() == 2 { bytes[slot / 4] >> (slot % 4 * 2) & 3 } else { bytes[slot] }
    }

    pub const fn is_of_pocket(self) -> bool {
        matches!(self, Content::Safe | Content::Holds)
    }
}

/// Which table a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TableId {
    pub rule_set: RuleSet,
    pub sector: Sector,
    pub content: Content,
}

impl TableId {
    /// The files that a plain solve writes for `sector`.
    pub fn solved(rule_set: RuleSet, sector: Sector) -> impl Iterator<Item = TableId> {
        let contents = &Content::ALL[..if sector.has_dtc() { 2 } else { 1 }];
        contents.iter().map(move |&content| TableId { rule_set, sector, content })
    }

    /// Whether a file may have this encoding. No two partners may both be derived, so a search ends.
    pub fn allows(self, encoding: Encoding) -> bool {
        let Sector { men, hands, .. } = self.sector;
        let is_behind = hands == [0, 0] && men[0] < men[1];
        match (encoding, self.content) {
            (Encoding::Derived, Content::Outcomes) if !self.sector.has_dtc() => {
                self.sector.plies_of_placing() <= 4 || hands[0] > hands[1]
            }
            (Encoding::Derived, Content::Outcomes | Content::Dtc) => {
                hands[0] > hands[1] || is_behind
            }
            (Encoding::Derived, content) => content == Content::Dtm && hands[0] > hands[1],
            (Encoding::BesideDtc, content) => content == Content::Outcomes && self.sector.has_dtc(),
            (Encoding::Stored, content) => !content.is_of_pocket(),
            (Encoding::Listed | Encoding::Predicted, content) => content.is_of_pocket(),
        }
    }

    /// Whether a solve derives it. Those are the dtm of Black's placements, a third of all dtm.
    /// The solver's searches for the shuttle need the tables in which the other side slides.
    pub fn is_derived_in_solves(self) -> bool {
        let is_searched = self.sector.morris.bars_shuttle() && self.sector.hands[1] == 0;
        let is_placed = self.content == Content::Dtm && !self.sector.has_dtc();
        is_placed && self.allows(Encoding::Derived) && !is_searched
    }

    /// Whether its rules give its sector the same values as `rule_set` does. The men that a game
    /// began with matter only to a pocket.
    pub fn serves(self, rule_set: RuleSet) -> bool {
        let men = [self.sector.men, self.sector.hands]
            .as_flattened()
            .iter()
            .fold(0, |a: u8, &b| a.saturating_add(b));
        let rules = |of: RuleSet| (of.morris().for_men(men), of.draw_limit);
        self.rule_set == rule_set
            || !self.content.is_of_pocket() && rules(self.rule_set) == rules(rule_set)
    }

    pub fn file_name(self) -> String {
        let (Sector { men, hands, .. }, extension) = (self.sector, self.content.extension());
        format!("{}-{}_{}-{}.{extension}", men[0], men[1], hands[0], hands[1])
    }

    fn to_bytes(self) -> [u8; 8] {
        let Sector { men, hands, .. } = self.sector;
        let limit = self.rule_set.draw_limit.plies().unwrap_or(0) as u8;
        [
            game_number(self.rule_set.morris()),
            self.rule_set.men().get(),
            limit,
            self.content as u8,
            men[0],
            men[1],
            hands[0],
            hands[1],
        ]
    }

    /// The rules that the first eight bytes have no room for, each 0 where it is as usual.
    fn house_rules(self) -> [u8; 8] {
        let code = |rule: Rule| rule.of(&self.rule_set.into()).code();
        let ([a, b, c, d], hands) = (HOUSE_RULES.map(|rule| code(rule) as u8), code(Rule::Hands));
        [a, b, c, d, (hands >> 8) as u8, hands as u8, 0, 0]
    }

    fn from_bytes(
        [game, men, limit, content, mover, opponent, hands @ ..]: [u8; 8],
        [house_rules @ .., white, black, _, _]: [u8; 8],
    ) -> Option<TableId> {
        let variant = *Variant::ALL.get(usize::from(game % 16).checked_sub(1)?)?;
        let codes = [
            (Rule::Variant, variant as u8),
            (Rule::Men, men),
            (Rule::Flying, u8::from(game & 16 == 0)),
            (Rule::FullBoard, game / 32),
            (Rule::DrawLimit, limit),
        ];
        let codes = codes.into_iter().chain(HOUSE_RULES.into_iter().zip(house_rules));
        let settings = codes.map(|(rule, code)| rule.at(code.into()));
        let settings = settings.chain([Rule::Hands.at(u16::from_be_bytes([white, black]).into())]);
        let rule_set =
            settings.collect::<Option<Stated>>()?.over(GameRules::default()).ok()?.rule_set();
        let morris = rule_set.morris();
        Some(TableId {
            rule_set,
            sector: Sector { men: [mover, opponent], hands, morris },
            content: Content::ALL.into_iter().chain(Content::POCKET).nth(content.into())?,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub version: u16,
    pub id: TableId,
    pub encoding: Encoding,
    /// A block holds two to this power of slots.
    pub block_shift: u8,
    pub slots: u64,
    pub trailer_start: u64,
    pub trailer_checksum: u32,
    /// In a pack or a derived table, the BLAKE3 digest of the values that it stands for. Otherwise
    /// zeros.
    pub source_digest: [u8; 32],
    pub model_len: u32,
    pub model_checksum: u32,
    /// The bytes of each [part](super::parts) but the last, or 0 if it is one file.
    pub part_len: u32,
}

pub(crate) enum BadHeader {
    Damaged(&'static str),
    Newer(u16),
}

impl Header {
    pub fn to_bytes(self) -> [u8; HEADER_LEN] {
        let fields: [&[u8]; 12] = [
            MAGIC,
            &self.version.to_le_bytes(),
            &self.id.to_bytes(),
            &[self.encoding as u8, self.block_shift],
            &self.trailer_checksum.to_le_bytes(),
            &self.slots.to_le_bytes(),
            &self.trailer_start.to_le_bytes(),
            &self.source_digest,
            &self.model_len.to_le_bytes(),
            &self.model_checksum.to_le_bytes(),
            &self.part_len.to_le_bytes(),
            &self.id.house_rules(),
        ];
        let mut bytes = fields.concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes.try_into().expect("the fields fit")
    }

    pub fn parse(file: &[u8]) -> Result<Header, BadHeader> {
        let bytes: &[u8; HEADER_LEN] =
            file.first_chunk().ok_or(BadHeader::Damaged("it ends within its header"))?;
        if !bytes.starts_with(MAGIC) {
            return Err(BadHeader::Damaged("it does not start as a table does"));
        }
        // Every version keeps this checksum here, so that damage is not taken for a later version.
        if crc32fast::hash(&bytes[..HEADER_LEN - 4]).to_le_bytes() != field(bytes, HEADER_LEN - 4) {
            return Err(BadHeader::Damaged("its header fails its checksum"));
        }
        let version = match u16::from_le_bytes(field(bytes, 8)) {
            known @ 1..=VERSION => known,
            0 => return Err(BadHeader::Damaged("it has format version 0")),
            newer => return Err(BadHeader::Newer(newer)),
        };
        let id = TableId::from_bytes(field(bytes, 10), field(bytes, 84));
        let id = id.filter(|id| id.house_rules() == field(bytes, 84));
        let encodings = {
            use Encoding::{BesideDtc, Derived, Listed, Predicted, Stored};
            [Stored, Derived, BesideDtc, Listed, Predicted]
        };
        Ok(Header {
            version,
            id: id.ok_or(BadHeader::Damaged("it names rules that do not exist"))?,
            encoding: *encodings
                .get(usize::from(bytes[18]))
                .ok_or(BadHeader::Damaged("it names no known encoding"))?,
            block_shift: bytes[19],
            trailer_checksum: u32::from_le_bytes(field(bytes, 20)),
            slots: u64::from_le_bytes(field(bytes, 24)),
            trailer_start: u64::from_le_bytes(field(bytes, 32)),
            source_digest: field(bytes, 40),
            model_len: u32::from_le_bytes(field(bytes, 72)),
            model_checksum: u32::from_le_bytes(field(bytes, 76)),
            part_len: u32::from_le_bytes(field(bytes, 80)),
        })
    }

    pub fn is_derived(&self) -> bool {
        self.encoding == Encoding::Derived
    }

    pub fn blocks(&self) -> usize {
        if self.is_derived() { 0 } else { self.slots.div_ceil(1 << self.block_shift) as usize }
    }

    /// The slots that block `number` holds.
    pub fn block_slots(&self, number: usize) -> Range<u64> {
        let start = |number: usize| self.slots.min((number as u64) << self.block_shift);
        start(number)..start(number + 1)
    }

    /// A block's checksum covers its table, its model and its number too, so it fits nowhere else.
    pub fn block_checksum(&self, number: usize, bytes: &[u8]) -> u32 {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.model_checksum);
        hasher.update(&self.id.to_bytes());
        let house_rules = self.id.house_rules();
        if house_rules != [0; 8] {
            hasher.update(&house_rules);
        }
        hasher.update(&(number as u32).to_le_bytes());
        hasher.update(bytes);
        hasher.finalize()
    }

    /// Where the model is in the file. The first block follows it.
    pub fn model(&self) -> Range<u64> {
        HEADER_LEN as u64..HEADER_LEN as u64 + u64::from(self.model_len)
    }

    pub fn is_packed(&self) -> bool {
        self.source_digest != [0; 32]
    }

    /// The bytes of the trailer's tally: a count for each value, or in a pocket one for all.
    pub fn tally_len(&self) -> usize {
        if self.id.content.is_of_pocket() { 8 } else { 8 << self.id.content.bits() }
    }

    /// Where the index ends.
    pub fn end(&self) -> u64 {
        self.trailer_start.saturating_add((self.tally_len() + 8 * self.blocks()) as u64)
    }
}

/// The `N` bytes at `offset`.
pub(crate) fn field<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    std::array::from_fn(|i| bytes[offset + i])
}
