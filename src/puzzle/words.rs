//! The words of a sheet, in English and in German. The German is model-made.

use crate::rules::{FullBoard, RuleSet};

/// One language. A list is in the order of its enum, or else is for no, then yes.
pub(crate) struct Words {
    pub language: &'static str,
    pub variants: [&'static str; 4],
    pub puzzles: &'static str,
    /// By whether any position has several good moves.
    pub instructions: [&'static str; 2],
    pub explanation: &'static str,
    pub sides: [&'static str; 2],
    /// What follows the name of the side to move, by whether it wins.
    pub goals: [&'static str; 2],
    pub win_in: fn(usize) -> String,
    pub in_hand: &'static str,
    pub difficulties: [&'static str; 3],
    pub themes: [&'static str; 11],
    pub solutions: &'static str,
    pub key: &'static str,
    pub or: &'static str,
    men: &'static str,
    flying: [&'static str; 2],
    full_board_loses: &'static str,
    /// By the rule's value.
    protection: [Option<&'static str>; 3],
    each_mill_takes: &'static str,
    shuttle_barred: &'static str,
    endgame: fn(u32) -> String,
    no_limit: &'static str,
    /// By the limit, and whether a placement starts the count afresh.
    limit: fn(u32, bool) -> String,
}

impl Words {
    /// All that a solver must know of the rule set, beyond the game's name.
    pub fn rules(&self, rule_set: RuleSet) -> String {
        let morris = rule_set.morris();
        let men = format!("{} {}", rule_set.men_in_short().replace('v', ":"), self.men);
        let limit = |plies| (self.limit)(plies, morris.moves_with_men_in_hand());
        let limit = rule_set.draw_limit.plies().map_or(self.no_limit.into(), limit);
        let mut rules = vec![&men, self.flying[usize::from(morris.flying)], &limit];
        rules.extend((morris.full_board == FullBoard::Loss).then_some(self.full_board_loses));
        rules.extend(self.protection[morris.protection as usize]);
        rules.extend((morris.most_captures() > 1).then_some(self.each_mill_takes));
        rules.extend(morris.bars_shuttle().then_some(self.shuttle_barred));
        let endgame = rule_set.draw_limit.endgame().plies().map(self.endgame);
        rules.extend(endgame.as_deref());
        rules.join(", ") + "."
    }
}

pub(crate) static ENGLISH: Words = Words {
    language: "en",
    variants: ["Nine Men's Morris", "Twelve Men's Morris", "Lasker Morris", "Six Men's Morris"],
    puzzles: "puzzles",
    instructions: [
        "In each position exactly one move will do.",
        "In each position, find a move that will do.",
    ],
    explanation: "The man that it takes is part of it. A ply is one side's move.",
    sides: ["White", "Black"],
    goals: ["to play and draw", "to play and win"],
    win_in: |plies| format!("wins in {plies} {}", if plies == 1 { "ply" } else { "plies" }),
    in_hand: "In hand",
    difficulties: ["Easy", "Medium", "Hard"],
    themes: [
        "Win in N",
        "The only move that wins",
        "The only move that holds",
        "Open and close a mill",
        "Take the right man",
        "Block a mill",
        "Leave no move",
        "Three against three",
        "Double threat",
        "Running mill",
        "Zugzwang",
    ],
    solutions: "Solutions",
    key: "Your moves are in bold, each with the best defence to it. An x comes before the man taken.",
    or: "or",
    men: "men a side",
    flying: ["no flying", "three men fly"],
    full_board_loses: "a full board loses for the side to move",
    protection: [None, Some("men in mills may be taken"), Some("men in mills are never taken")],
    each_mill_takes: "each mill takes a man",
    shuttle_barred: "no going straight back from mill to mill",
    endgame: |plies| format!("drawn after {plies} quiet plies while a side has three men"),
    no_limit: "no draw limit",
    limit: |plies, placing| {
        let or = if placing { " or a placement" } else { "" };
        format!("drawn after {plies} plies without a capture{or}")
    },
};

pub(crate) static GERMAN: Words = Words {
    language: "de",
    variants: ["Mühle", "Zwölfermühle", "Lasker-Mühle", "Sechsermühle"],
    puzzles: "Aufgaben",
    instructions: [
        "In jeder Stellung genügt genau ein Zug.",
        "Finde in jeder Stellung einen Zug, der genügt.",
    ],
    explanation: "Der Stein, den er nimmt, gehört dazu. Ein Halbzug ist der Zug einer Seite.",
    sides: ["Weiß", "Schwarz"],
    goals: ["zieht und hält remis", "zieht und gewinnt"],
    win_in: |plies| {
        format!("gewinnt in {plies} {}", if plies == 1 { "Halbzug" } else { "Halbzügen" })
    },
    in_hand: "In der Hand",
    difficulties: ["Leicht", "Mittel", "Schwer"],
    themes: [
        "Sieg in N Zügen",
        "Der einzige Gewinnzug",
        "Der einzige Zug, der hält",
        "Mühle öffnen und schließen",
        "Den richtigen Stein nehmen",
        "Eine Mühle verhindern",
        "Den Gegner einsperren",
        "Drei gegen drei",
        "Doppeldrohung",
        "Zwickmühle",
        "Zugzwang",
    ],
    solutions: "Lösungen",
    key: "Deine Züge sind fett, jeder mit der besten Verteidigung. Ein x steht vor dem genommenen Stein.",
    or: "oder",
    men: "Steine je Seite",
    flying: ["ohne Springen", "drei Steine springen"],
    full_board_loses: "bei vollem Brett verliert, wer am Zug ist",
    protection: [None, Some("Mühlen schützen nicht"), Some("Mühlen schützen immer")],
    each_mill_takes: "jede Mühle nimmt einen Stein",
    shuttle_barred: "kein sofortiger Rückzug in der Zwickmühle",
    endgame: |plies| format!("remis nach {plies} Halbzügen ohne Schlagen bei drei Steinen"),
    no_limit: "ohne Remisgrenze",
    limit: |plies, placing| {
        let or = if placing { " oder Setzen" } else { "" };
        format!("remis nach {plies} Halbzügen ohne Schlagen{or}")
    },
};
