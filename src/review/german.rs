//! A review's facts in German. The translation is model-made.

use super::fact::{Fact, NumberedMove};
use super::words::{all_of, any_of, numbered};
use super::{Motif, Reason};
use crate::rules::{Ending, Side};
use crate::table::{Outcome, Value};

fn name(side: Side) -> &'static str {
    ["Weiß", "Schwarz"][side as usize]
}

fn own(ply: NumberedMove) -> String {
    format!("{ply} von {}", name(ply.side))
}

fn by_rule(rule: Option<Ending>) -> &'static str {
    match rule {
        None => "",
        Some(Ending::Repetition) => " durch Wiederholung",
        Some(Ending::GameLength) => " durch die Länge der Partie",
        Some(_) => " durch die Remisgrenze dieser Partie",
    }
}

fn within(plies: Option<u32>) -> String {
    plies.filter(|&plies| plies > 0).map_or(String::new(), |plies| format!(" in {plies}"))
}

fn wins(value: Value) -> String {
    match (value.dtm(), value.dtc()) {
        (None, Some(plies @ 1..)) => format!("gewinnt (Abwicklung in {plies})"),
        (plies, _) => format!("gewinnt{}", within(plies)),
    }
}

fn ended(ending: Ending) -> String {
    let why = match ending {
        Ending::TwoMen { .. } => "hat nur noch zwei Steine",
        Ending::Blocked { .. } => "kann nicht mehr ziehen",
        Ending::Resignation { .. } => "hat aufgegeben",
        Ending::DrawLimit => "Die Remisgrenze ist erreicht",
        Ending::Repetition => "Dieselbe Stellung kam zum dritten Mal vor",
        Ending::GameLength => "Die Partie hat ihre größte Länge erreicht",
        Ending::FullBoard => "Das Brett ist voll",
        Ending::Agreement => "Beide haben sich darauf geeinigt",
        Ending::Recorded { .. } => "hat laut Aufzeichnung verloren",
    };
    match ending.winner() {
        Some(winner) => format!("{} gewinnt: {} {why}", name(winner), name(!winner)),
        None if matches!(ending, Ending::Recorded { .. }) => "Remis laut Aufzeichnung".into(),
        None => format!("Remis: {why}"),
    }
}

fn why(ply: NumberedMove, reason: &Reason, placements_left: u32) -> String {
    let Reason { kind, ref line, gain, plies, .. } = *reason;
    let (side, loser, is_missed) = (name(reason.side), name(!reason.side), reason.side == ply.side);
    let points = all_of(&reason.points, "und");
    let far =
        plies.filter(|&plies| plies > 3).map_or(String::new(), |it| format!(" in {it} Halbzügen"));
    let more = if gain > 1 { ", für einen zweiten Stein" } else { "" };
    let deed = match kind {
        Motif::OpenMill if is_missed => return format!("{ply} verpasst die Mühle auf {points}."),
        Motif::OpenMill => {
            return format!("{ply} lässt {points} offen: {side} schließt die Mühle.");
        }
        Motif::WrongMan => return format!("{ply} nimmt den falschen Stein: Richtig war {points}."),
        Motif::EarlyMill => {
            return format!("{ply} schließt die Mühle zu früh: Nötig war {}.", line[0]);
        }
        Motif::EmptyThreat => {
            return format!(
                "{ply} ist eine leere Drohung: Die Sperre auf {points} hilft nur {side}."
            );
        }
        Motif::TooSlow => return format!("{ply} ist zu langsam: Das Remis kommt vor dem Sieg."),
        Motif::Repetition => {
            return format!("Nach {ply} kann {loser} die Stellung zum dritten Mal herbeiführen.");
        }
        Motif::DoubleThreat => format!("eine Doppeldrohung auf {points}{far} erzwingen{more}"),
        Motif::ForcedMill => format!("eine Mühle auf {points}{far} erzwingen{more}"),
        Motif::RunningMill => format!("eine Zwickmühle auf {points}{far} bauen"),
        Motif::ShutIn => format!("{loser}{far} einsperren"),
        Motif::Cramped => format!("{loser}{far} einengen, mit {gain} Zugmöglichkeiten mehr"),
        Motif::Zugzwang => format!("{loser}{far} in Zugzwang bringen: Jeder Zug verliert"),
        Motif::Other => {
            let (wins, has) = if is_missed { ("gewänne", "hatte") } else { ("gewinnt", "hat") };
            let what = if gain > 0 { "einen Stein" } else { "durch Einsperren" };
            return match (plies, placements_left) {
                (Some(1), _) => format!("Bei bestem Spiel {wins} {side} sofort {what}."),
                (Some(plies), _) => {
                    format!("Bei bestem Spiel {wins} {side} in {plies} Halbzügen {what}.")
                }
                (_, 2..) => format!(
                    "{side} {has} einen erzwungenen Sieg, bei {placements_left} noch zu setzenden Steinen und ohne kurze Kombination in Sicht."
                ),
                _ => {
                    format!("{side} {has} einen erzwungenen Sieg, ohne kurze Kombination in Sicht.")
                }
            };
        }
    };
    match is_missed {
        true => format!("{ply} verpasst {}. Damit kann {side} {deed}.", line[0]),
        false => format!("Nach {ply} kann {side} {deed}."),
    }
}

impl Fact {
    pub(crate) fn in_german(&self) -> String {
        match *self {
            Fact::Error {
                ply,
                before,
                after,
                ref best,
                won_in,
                lost_in,
                rule,
                is_in_variation,
                is_decisive,
            } => {
                let lead = if is_in_variation { "In einer Variante: " } else { "" };
                let lead = if is_decisive { "Der entscheidende Fehler: " } else { lead };
                let what = match (after, rule) {
                    (Outcome::Loss, _) => format!("verliert{}", within(lost_in)),
                    (_, None) => "vergibt den Sieg".into(),
                    _ => format!("vergibt den Sieg und erlaubt ein Remis{}", by_rule(rule)),
                };
                let kept = match before {
                    Outcome::Win => format!("Gewonnen{}", within(won_in)),
                    _ => format!("Remis{} gehalten", by_rule(rule)),
                };
                let verb = if best.len() > 4 { "hätten" } else { "hätte" };
                format!(
                    "{lead}{} {what}. {kept} {verb} {}.",
                    own(ply),
                    any_of(best, "oder", "weitere Züge")
                )
            }
            Fact::Reason { ply, ref reason, placements_left } => why(ply, reason, placements_left),
            Fact::OnlyMove { ply, value, rule } => match value.outcome() {
                Outcome::Win => format!("{} ist der einzige Zug, der {}.", own(ply), wins(value)),
                _ => format!("{} ist der einzige Zug, der{} remis hält.", own(ply), by_rule(rule)),
            },
            Fact::Trap { ply, replies, sprung } => format!(
                "{} stellt eine Falle: {} von {} Antworten {}.{}",
                own(ply),
                replies.losing,
                replies.legal,
                if replies.losing == 1 { "verliert" } else { "verlieren" },
                if sprung { " Sie schnappt zu." } else { "" }
            ),
            Fact::OnlyHold { ply, only } => {
                format!("Nach {} und der Antwort hält nur noch {only} remis.", own(ply))
            }
            Fact::Punishment { ply, ref line } => {
                let line = numbered(ply.number + ply.side as u32, !ply.side, line.iter().copied());
                format!("{} widerlegt das mit {}.", name(!ply.side), line.join(" "))
            }
            Fact::MissedWin { ply, ref line } => {
                let line = numbered(ply.number, ply.side, line.iter().copied());
                format!("Zum Sieg führte {}.", line.join(" "))
            }
            Fact::Drawn { ply, rule, plies, placements_reset, placements_count, went_on } => {
                let when = ply.map_or("Zu Beginn".into(), |ply| format!("Nach {ply}"));
                let or = if placements_reset { " oder Setzen" } else { "" };
                let and = if placements_count { ", das Setzen mitgezählt" } else { "" };
                let event = match rule {
                    Ending::Repetition => "steht dieselbe Stellung zum dritten Mal da".into(),
                    Ending::GameLength => format!("ist die Partie {plies} Halbzüge lang"),
                    _ => format!("sind {plies} Halbzüge ohne Schlagen{or} gespielt{and}"),
                };
                let sequel = match (went_on, rule == Ending::DrawLimit && !placements_count) {
                    (false, _) => "",
                    (_, true) => {
                        " Die Partie ging weiter und wird mit dem Zähler auf null bewertet."
                    }
                    _ => " Die Partie ging weiter und wird ohne diese Regel bewertet.",
                };
                format!("{when} {event}: Das ist remis.{sequel}")
            }
            Fact::Unfinished { ply } => {
                format!(
                    "Die Aufzeichnung endet, bevor {ply} einen Stein nimmt. Der Zug wird nicht bewertet."
                )
            }
            Fact::Ended { ending, was_needless: true } => {
                format!("{}, obwohl die Stellung nicht verloren war.", ended(ending))
            }
            Fact::Ended { ending, .. } => format!("{}.", ended(ending)),
            Fact::Standing { mover, value } => match value.outcome() {
                Outcome::Draw => "Die letzte Stellung ist bei bestem Spiel remis.".into(),
                outcome => {
                    let winner = if outcome == Outcome::Win { mover } else { !mover };
                    format!("In der letzten Stellung: {} {}.", name(winner), wins(value))
                }
            },
            Fact::Recorded { ref result } => {
                format!("Die Aufzeichnung nennt das Ergebnis {result}.")
            }
            Fact::Tally { side, errors, only_moves } => {
                let errors = if errors == 0 { "keinen".into() } else { errors.to_string() };
                let finds = match only_moves {
                    0 => String::new(),
                    1 => " und fand einmal den einzigen guten Zug".into(),
                    count => format!(" und fand {count}-mal den einzigen guten Zug"),
                };
                format!("{} machte {errors} Fehler{finds}.", name(side))
            }
            Fact::Flawless => "Kein Zug hat einen Sieg oder ein Remis vergeben.".into(),
        }
    }
}
