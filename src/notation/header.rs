//! What a record says before its moves, and the game and the start that follow from it.

use super::block::Block;
use super::found::FoundPosition;
use super::lexer::{Lexer, Token};
use super::pgn::ROSTER;
use super::record::find_tag;
use super::text::{Cursor, is_among};
use super::{MAX_TAGS, ReadError, Reader, SanmillOptions, words};
use crate::rules::{Position, Rule, RuleSet, Scope, Stated};

#[derive(Debug, Default)]
pub(super) struct RecordHeader {
    pub tags: Vec<(String, String)>,
    /// The rules among the tags.
    stated: Stated,
    pub block: Block,
    /// The settings of the game before.
    pub inherited: Block,
    /// The set-up position, with its line.
    pub start: Option<(FoundPosition, usize)>,
}

/// Which game a record is of, and where it starts.
#[derive(Debug)]
pub(super) struct Settled {
    pub rule_set: RuleSet,
    /// The rules that the record itself gives.
    pub stated: Stated,
    pub start: Position,
    pub warnings: Vec<String>,
}

/// Whether a record adds the tag `name` by itself. Those do not count towards the limit, so that
/// it can always be read back.
fn is_added(name: &str) -> bool {
    let roster = ROSTER.map(|tag| tag.0);
    is_among(name, &roster) || is_among(name, &["SetUp", "FEN"]) || Rule::named(name).is_some()
}

impl RecordHeader {
    pub fn tag(&mut self, name: &str, value: String, line: usize) -> Result<(), ReadError> {
        if !is_added(name) && self.tags.iter().filter(|tag| !is_added(&tag.0)).count() >= MAX_TAGS {
            return Err(ReadError::too_large("tags in a game", MAX_TAGS));
        }
        let is_fen = name.eq_ignore_ascii_case("FEN");
        if is_fen && value.is_empty() {
            return Ok(());
        }
        let is_result = name.eq_ignore_ascii_case("Result");
        let mut at = Cursor::new(&value);
        let result = words::result(&mut at).filter(|_| is_result && at.peek().is_none());
        // A faulty tag is kept too, since its name may show where the next game begins.
        self.tags.push((name.to_owned(), result.unwrap_or(&value).to_owned()));
        self.stated.read_tag(name, &value)?;
        self.block.options.set(name, &value)?;
        if is_fen {
            let mut tokens = Lexer::line(Cursor::new(&value)).map(|lexeme| lexeme.token);
            self.start = match (tokens.next(), tokens.next()) {
                (Some(Token::Position(found)), rest) if rest.is_none() || found.is_err() => {
                    Some(((*found)?, line))
                }
                _ => return Err(ReadError::expected("a position in the tag FEN", &value)),
            };
        }
        Ok(())
    }

    /// The game's own settings, or if it names no rules, those of the game before.
    pub fn settings(&self) -> &Block {
        let is_silent = self.block == Block::default() && !self.stated.has(Rule::Variant);
        if is_silent { &self.inherited } else { &self.block }
    }

    pub fn settle(&self, reader: Reader) -> Result<Settled, ReadError> {
        let (asked, defaults) = (reader.asked, reader.defaults.into());
        let against_asked = ["the record has", "what is asked for is"];
        let Block { options, stated: written } = self.settings();
        let (mut stated, who) = (self.stated, ["the record gives", "also"]);
        stated.agree(*written, who)?;
        stated = stated.or(*written);
        // A game that merels has saved states all its rules but those that are seldom set.
        let is_saved = self.stated.has(Rule::Repetition);
        if is_saved && options.is_empty() {
            stated = stated.or(Stated::rare_as_usual());
        }
        stated.agree(asked, against_asked)?;
        let tagged = stated.or(asked).over(defaults)?.rule_set();
        let set = options.stated(tagged)?;
        stated.agree(set, who)?;
        set.agree(asked, against_asked)?;
        stated = stated.or(set).or(asked.filter(|it| it.rule.row().scope == Scope::History));

        let names_sanmill =
            |tag| find_tag(&self.tags, tag).is_some_and(|v| v.starts_with("Sanmill"));
        let is_sanmills = !options.is_empty() || names_sanmill("Site") || names_sanmill("Event");
        let mut implied = Stated::default();
        if is_sanmills {
            implied = SanmillOptions::defaults();
        }
        if !is_saved {
            stated = stated.or(implied.filter(|it| it.rule.row().scope > Scope::Game));
        }
        if !options.is_empty() {
            // Sanmill's diagonals bring no more men with them.
            implied.set(Rule::Men.of(&tagged.into()));
        }
        let known = asked.or(stated).or(implied);
        let mut rule_set = known.over(defaults)?.rule_set();
        let (mut start, mut warnings) = (rule_set.start(), Vec::new());
        if let Some((found, line)) = self.start {
            let is_open = !known.has(Rule::Variant) && !known.iter().any(|it| it.rule.counts_men());
            if is_open && found.position(rule_set).is_err() {
                let fitting = found.variants();
                if let [variant] = fitting[..] {
                    let usual = SanmillOptions::defaults();
                    let mut shown =
                        usual.filter(|it| found.is_sanmills && it.rule.row().scope == Scope::Game);
                    shown.set(variant.into());
                    rule_set = known.or(shown).over(defaults)?.rule_set();
                    warnings.extend(found.is_sanmills.then(|| {
                        format!("line {line}: by its men, the FEN is read as {}", rule_set.morris())
                    }));
                } else if found.is_sanmills && !fitting.is_empty() {
                    let titles: Vec<&str> = fitting.iter().map(|variant| variant.title()).collect();
                    let titles = titles.join(" or ");
                    let cause = format_args!("this FEN may be of {titles}; name the variant");
                    return Err(ReadError::other_game(cause).on_line(line));
                }
            }
            start = found.position(rule_set).map_err(|error| error.on_line(line))?;
            warnings.extend(found.caveat.map(|caveat| format!("line {line}: {caveat}")));
            if found.is_swapped_in(&start) {
                let swap = "Black began this game, so the colours are swapped: White always begins";
                warnings.push(format!("line {line}: {swap}"));
            }
        }
        if find_tag(&self.tags, "Variant").is_some_and(|name| name.eq_ignore_ascii_case("Custom"))
            && !known.has(Rule::Variant)
        {
            let game = format!("{}, limit {}", rule_set.morris(), rule_set.draw_limit);
            warnings
                .push(format!("the Variant Custom does not say its rules; it is read as {game}"));
        }
        if is_sanmills {
            warnings.extend(options.caveats(rule_set).into_iter().map(str::to_owned));
        }
        Ok(Settled { rule_set, stated, start, warnings })
    }
}
