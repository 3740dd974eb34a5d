//! Written games: any notation in, reviewed by the tables, and PGN out.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::call::{Call, FileParams};
use super::error::{ApiError, Code, Result};
use super::limits::{TITLES, WARNINGS};
use super::trees::WireTree;
use super::wire::{Pgn, RuleSetParams, WireGame, WireMove, WireReview, check_length};
use crate::notation::{Reader, Record};
use crate::review::{Review, ReviewedPly};
use crate::rules::{DrawLimit, Ending, GameRules, Move, Position, Rule, Scope, Side};

/// The comment on a ply that the assistant played, and the `Termination` of an agreed draw.
const ASSISTED: &str = "Played by the assistant";
const AGREEMENT: &str = "agreement";

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct GameParam {
    /// Which of the text's games, from 1. Without it, the first that can be read and is not empty.
    game: Option<usize>,
    /// With `true`, the game in the query only stands in where the record names none. Otherwise a
    /// record that contradicts it is refused.
    fallback: Option<bool>,
}

/// A game as it was written down. All its strings are text, not markup.
#[derive(Serialize, ToSchema)]
pub(super) struct GameRecord {
    /// Each game of the text. One that cannot be read is `null`.
    contents: Vec<Option<Listed>>,
    /// The number of this one among them, from 1.
    game: usize,
    /// The rules that it is judged by.
    rules: GameRules,
    /// The name of White's player.
    white: Option<String>,
    /// The name of Black's player.
    black: Option<String>,
    /// The position that it starts from.
    start: String,
    /// The number of the first move.
    first_number: u32,
    /// What is said before the first move.
    comments: Vec<String>,
    /// The finished plies of the main line.
    plies: Vec<RecordedPly>,
    tree: WireTree,
    /// How it ended, by its own rules or by its own account.
    ending: Option<Ending>,
    /// What was not taken as moves, and the like.
    warnings: Vec<String>,
    pgn: String,
    review: Option<WireReview>,
    /// Why there is no review.
    problem: Option<ApiError>,
}

#[derive(Serialize, ToSchema)]
struct RecordedPly {
    #[serde(flatten)]
    mv: WireMove,
    comments: Vec<String>,
    /// Whether the assistant of an online game played it.
    assisted: bool,
    /// If the game runs on past the draw limit here, the position after it with the count at zero.
    past_limit: Option<String>,
    /// If the review finds it an error, the moves that would have kept the outcome, best first.
    held: Vec<WireMove>,
    /// If the review finds that it loses, how the opponent wins.
    refutation: Vec<WireMove>,
    /// If the review finds that it only lets a win go, that win.
    missed: Vec<WireMove>,
    /// The plies of either line that show its idea.
    idea: usize,
}

#[derive(Serialize, ToSchema)]
struct Listed {
    white: Option<String>,
    black: Option<String>,
    plies: usize,
}

impl From<&Record> for Listed {
    fn from(record: &Record) -> Listed {
        let [white, black] = Side::BOTH.map(|side| record.player(side).map(str::to_owned));
        Listed { white, black, plies: record.moves().len() }
    }
}

/// The moves that `error` should have been, the line that punishes it, and the win that it misses.
fn lessons_of(error: &ReviewedPly) -> [Vec<WireMove>; 3] {
    let before = error.judged_position();
    let line = |start, moves: &[Move]| {
        let play = |position: &mut Position, &mv| {
            Some(WireMove::new(&std::mem::replace(position, position.after(mv)), mv))
        };
        moves.iter().scan(start, play).collect()
    };
    [
        error.as_played.best.iter().map(|&mv| WireMove::new(&before, mv)).collect(),
        line(before.after(error.mv), &error.punishment),
        line(before, if error.punishment.is_empty() { &error.better } else { &[] }),
    ]
}

fn plies_of(record: &Record, reviewed: &[ReviewedPly]) -> Vec<RecordedPly> {
    let (limit, length) = (record.rule_set().draw_limit, record.moves().len());
    let is_drawn = |at: usize| record.positions()[at].ending(limit) == Some(Ending::DrawLimit);
    let describe = |(at, mv)| {
        let (positions, comments): (_, &Vec<String>) =
            (&record.positions()[at..], &record.line.plies[at].comments);
        let runs_on = is_drawn(at + 1) && (at + 1 < length || is_drawn(at));
        let error = reviewed.get(at).filter(|ply: &&ReviewedPly| ply.is_error());
        let [held, refutation, missed] = error.map(lessons_of).unwrap_or_default();
        RecordedPly {
            held,
            refutation,
            missed,
            idea: error.map_or(0, |error| error.shown),
            mv: WireMove::new(&positions[0], mv),
            comments: comments.clone(),
            assisted: comments.iter().any(|comment| comment.starts_with(ASSISTED)),
            past_limit: runs_on.then(|| positions[1].with_quiet_plies(0).to_string()),
        }
    };
    record.moves().enumerate().map(describe).collect()
}

/// `judged` is how a review has it end, which knows the rules that a game ran past.
fn ending_of(record: &Record, judged: Option<Ending>) -> Option<Ending> {
    let played = record.to_game(record.rules(record.rule_set().into())).ok();
    let ending = played.and_then(|game| game.ending()).or(judged);
    let ending = ending.or_else(|| record.last_position().ending(DrawLimit::NONE));
    let resigned = record.resigner().map(|loser| Ending::Resignation { winner: !loser });
    match (ending.or(resigned), record.result()) {
        (Some(ending), _) => Some(ending),
        (_, Some(None)) if record.tag("Termination") == Some(AGREEMENT) => Some(Ending::Agreement),
        (_, result) => result.map(|winner| Ending::Recorded { winner }),
    }
}

/// One game of a text.
struct Picked {
    record: Record,
    game: usize,
    contents: Vec<Option<Listed>>,
    warnings: Vec<String>,
}

/// The game numbered `wanted`, or the first that has anything in it. A fault in another is a warning.
fn pick(call: &Call, reader: Reader, wanted: Option<usize>) -> Result<Picked> {
    let (text, columns) = call.file()?;
    let (mut found, mut games, mut contents, mut faults) = (None, 0, Vec::new(), Vec::new());
    let is_empty = |record: &Record| record.positions() == [record.rule_set().start()];
    for (number, record) in (1..).zip(reader.games_in(&text, &columns)) {
        games = number;
        if contents.len() < TITLES {
            contents.push(record.as_ref().ok().map(Listed::from));
        }
        match record {
            Err(error) if wanted == Some(number) => return Err(error.into()),
            Err(error) => faults.push((number, error)),
            Ok(record) => {
                let is_better = |(_, kept): &(usize, Record)| is_empty(kept) && !is_empty(&record);
                if wanted.map_or(found.as_ref().is_none_or(is_better), |wanted| wanted == number) {
                    found = Some((number, record));
                }
            }
        }
    }
    let Some((game, record)) = found else {
        return Err(match (wanted, faults.into_iter().next()) {
            (None, Some((_, error))) => error.into(),
            _ => {
                let wanted = wanted.unwrap_or(1);
                Code::BadRequest.because(format!("there is no game {wanted}: the text has {games}"))
            }
        });
    };
    let unlisted =
        (games > TITLES).then(|| format!("only the first {TITLES} of {games} games are listed"));
    let faults =
        faults.iter().map(|(number, error)| format!("game {number} cannot be read: {error}"));
    let all = unlisted.into_iter().chain(record.warnings().iter().cloned()).chain(faults);
    let warnings = capped(all);
    Ok(Picked { record, game, contents, warnings })
}

/// The first few `warnings`, and one that counts the rest.
fn capped(mut warnings: impl Iterator<Item = String>) -> Vec<String> {
    let mut kept: Vec<String> = warnings.by_ref().take(WARNINGS).collect();
    let more = warnings.count();
    kept.extend((more > 0).then(|| format!("and {more} more")));
    kept
}

/// Read a game, and review it.
///
/// The body is a text or a file in any known notation. A position alone is a game with
/// no moves. A record that names its game is read as that. The draw limit is the request's, else the
/// record's, else the server's. Without tables the game is still read, and the answer says why it
/// has no review.
#[utoipa::path(post, path = "/api/review", tag = "analysis", params(GameParam, FileParams, RuleSetParams),
    request_body(content = String, content_type = "text/plain", example = "1. d6 f4 2. b4 d2"),
    responses((status = OK, description = "The game", body = GameRecord)))]
pub(super) fn review(call: &Call) -> Result<GameRecord> {
    let (which, asked) = (call.query::<GameParam>()?, call.asked);
    let draws_alone = asked.filter(|it| it.rule.row().scope > Scope::Game);
    // A number of men that is given by itself yields to a record's own.
    let yields = which.fallback.unwrap_or(asked.filter(|it| it.rule != Rule::Men) == draws_alone);
    let reader = Reader::asking(call.rule_set()?, if yields { draws_alone } else { asked })?;
    let Picked { record, game, contents, warnings } = pick(call, reader, which.game)?;
    check_length(record.line.size())?;
    let rules = record.rules(GameRules::default()).with_rule_set(record.rule_set());
    let opened = call.service.tables.open(record.rule_set());
    let review = opened.and_then(|tables| Review::new(&tables, &record));
    let (review, problem) = call.split(review.map_err(ApiError::from))?;
    let Listed { white, black, .. } = Listed::from(&record);
    Ok(GameRecord {
        contents,
        game,
        rules,
        white,
        black,
        start: record.positions()[0].to_string(),
        first_number: record.move_number(0),
        comments: record.line.comments.clone(),
        plies: plies_of(&record, review.as_ref().map_or(&[], |review| &review.plies)),
        tree: WireTree::from(&record),
        ending: ending_of(&record, review.as_ref().and_then(|review| review.ending)),
        warnings,
        pgn: record.to_string(),
        review: review.as_ref().map(WireReview::from),
        problem,
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PgnRequest {
    game: WireGame,
    /// The name of White's player.
    white: Option<String>,
    /// The name of Black's player.
    black: Option<String>,
    /// The plies that the assistant of an online game played, counted from 1. Each gets a comment.
    #[serde(default)]
    assisted: Vec<usize>,
    /// Whether the players agreed to a draw. It has no effect on a game that is over.
    #[serde(default)]
    agreed_draw: bool,
}

/// Write a game as PGN, with its rules and its result.
#[utoipa::path(post, path = "/api/pgn", tag = "play", params(RuleSetParams), request_body = PgnRequest,
    responses((status = OK, description = "The PGN", body = Pgn)))]
pub(super) fn pgn(call: &Call) -> Result<Pgn> {
    let PgnRequest { game, white, black, assisted, agreed_draw } = call.json()?;
    let game = game.replay(call.asked)?;
    let mut record = Record::from(&game);
    if agreed_draw && game.ending().is_none() {
        record = record.with_tag("Result", "1/2-1/2").with_tag("Termination", AGREEMENT);
    }
    for number in assisted {
        let ply = number.checked_sub(1).and_then(|index| record.line.plies.get_mut(index));
        let absent = || Code::BadRequest.because(format!("the game has no ply {number}"));
        ply.ok_or_else(absent)?.comments = vec![ASSISTED.into()];
    }
    for (tag, name) in [("White", white), ("Black", black)] {
        if let Some(name) = name {
            record = record.with_tag(tag, &name);
        }
    }
    Ok(Pgn { pgn: record.to_string() })
}
