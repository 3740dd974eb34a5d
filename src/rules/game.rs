//! A game: a position with its history, which the draws by repetition and by length depend on.

use std::fmt;

use super::{DrawLimit, IllegalMove, Impossible, Men, Morris, Move, Position, RuleSet, Side};

/// Every setting of a game. The default is the standard game.
///
/// ```
/// let mut rules = merels::GameRules::default();
/// rules.max_plies = None;
/// assert_eq!(rules.rule_set(), merels::RuleSet::default());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct GameRules {
    pub(crate) morris: Morris,
    pub(crate) hands: [Men; 2],
    /// Plies in a row without a capture that draw the game.
    pub draw_limit: DrawLimit,
    /// Whether the same position for the third time draws.
    pub repetition: bool,
    /// The length in plies at which the game is drawn.
    pub max_plies: Option<u32>,
    /// Whether placements count toward `draw_limit` too.
    pub count_placements: bool,
    /// Whether draws are called as Sanmill calls them. Repetition then does not count the position
    /// that a placement or a capture leaves, and a block on the limit's last ply is a draw.
    pub sanmill_draws: bool,
}

impl GameRules {
    /// The tables that are exact for these rules, history aside.
    pub const fn rule_set(&self) -> RuleSet {
        RuleSet::unchecked(self.morris, self.hands, self.draw_limit)
    }

    /// These rules of repetition, length and counting, for the game, men and limit of `rule_set`.
    #[must_use]
    pub const fn with_rule_set(self, rule_set: RuleSet) -> GameRules {
        GameRules {
            morris: rule_set.morris(),
            hands: rule_set.hands,
            draw_limit: rule_set.draw_limit,
            ..self
        }
    }
}

impl From<RuleSet> for GameRules {
    fn from(rule_set: RuleSet) -> GameRules {
        GameRules {
            morris: rule_set.morris(),
            hands: rule_set.hands,
            draw_limit: rule_set.draw_limit,
            repetition: true,
            max_plies: Some(300),
            count_placements: false,
            sanmill_draws: false,
        }
    }
}

impl Default for GameRules {
    fn default() -> GameRules {
        RuleSet::default().into()
    }
}

/// Every rule in a few words.
impl fmt::Display for GameRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = if self.count_placements { " with placements counted" } else { "" };
        let repetition = if self.repetition { "" } else { "no " };
        let length = self.max_plies.map_or("any length".into(), |it| format!("at most {it} plies"));
        let referee = if self.sanmill_draws { ", draws as Sanmill calls them" } else { "" };
        write!(f, "{}{counted}, {repetition}draw by repetition, {length}{referee}", self.rule_set())
    }
}

/// How a game ended. It prints as a sentence that names the reason, and serialises as
/// `{"reason": "two_men", "winner": "white", "words": …}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The loser has two men left.
    TwoMen {
        /// The other side.
        winner: Side,
    },
    /// The loser has no legal move.
    Blocked {
        /// The other side.
        winner: Side,
    },
    /// The loser gave up.
    Resignation {
        /// The other side.
        winner: Side,
    },
    /// Drawn by too many plies without a capture.
    DrawLimit,
    /// Drawn by the same position for the third time.
    Repetition,
    /// Drawn by the length of the whole game.
    GameLength,
    /// Drawn because every point is taken.
    FullBoard,
    /// Drawn because the players agreed. Only a room or a record ends so.
    Agreement,
    /// A record gives this result, and no cause.
    Recorded {
        /// There is none in a draw.
        winner: Option<Side>,
    },
}

impl Ending {
    #[rustfmt::skip]
    pub(crate) const REASONS: [&str; 9] = [
        "two_men", "blocked", "resignation", "draw_limit", "repetition", "game_length", "full_board",
        "agreement", "recorded",
    ];

    /// The reason, as JSON names it.
    pub(crate) const fn reason(self) -> &'static str {
        Ending::REASONS[match self {
            Ending::TwoMen { .. } => 0,
            Ending::Blocked { .. } => 1,
            Ending::Resignation { .. } => 2,
            Ending::DrawLimit => 3,
            Ending::Repetition => 4,
            Ending::GameLength => 5,
            Ending::FullBoard => 6,
            Ending::Agreement => 7,
            Ending::Recorded { .. } => 8,
        }]
    }

    /// The winner, unless it is a draw.
    pub const fn winner(self) -> Option<Side> {
        match self {
            Ending::TwoMen { winner }
            | Ending::Blocked { winner }
            | Ending::Resignation { winner } => Some(winner),
            Ending::Recorded { winner } => winner,
            _ => None,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Ending::TwoMen { winner } => write!(f, "{winner} wins: {} has two men left", !winner),
            Ending::Blocked { winner } => write!(f, "{winner} wins: {} has no legal move", !winner),
            Ending::Resignation { winner } => write!(f, "{winner} wins: {} resigned", !winner),
            Ending::DrawLimit => {
                f.write_str("Draw: the limit of plies without a capture is reached")
            }
            Ending::Repetition => f.write_str("Draw: the same position for the third time"),
            Ending::GameLength => f.write_str("Draw: the game has reached its greatest length"),
            Ending::FullBoard => f.write_str("Draw: the board is full"),
            Ending::Agreement => f.write_str("Draw: by agreement"),
            Ending::Recorded { winner: None } => f.write_str("Draw: the record says so"),
            Ending::Recorded { winner: Some(side) } => write!(f, "{side} wins: the record says so"),
        }
    }
}

/// A game from its start, refereed under its [`GameRules`].
///
/// ```
/// use merels::{Game, GameRules};
///
/// let mut game = Game::new(GameRules::default());
/// game.play("d6".parse()?)?;
/// assert!(game.play("d6".parse()?).is_err());
/// assert_eq!(game.ending(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: GameRules,
    /// The start, then the position after each move.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// A move that has closed a mill, and the position in which it owes its capture.
    begun: Option<(Move, Position)>,
    resigned: Option<Side>,
}

impl Game {
    /// A game from the empty board.
    pub fn new(rules: GameRules) -> Game {
        Game::starting_at(rules, rules.rule_set().start())
    }

    /// A game from a set-up position. Its length counts from there.
    ///
    /// # Errors
    ///
    /// It is a position of another game, or a side has more men than `rules` give it.
    pub fn from_position(rules: GameRules, start: Position) -> Result<Game, Impossible> {
        rules.rule_set().check(&start)?;
        Ok(Game::starting_at(rules, Position::unchecked(start.setup(), rules.rule_set().morris())))
    }

    /// [`Game::from_position`], for a position that is known to fit `rules`.
    pub(crate) fn starting_at(rules: GameRules, start: Position) -> Game {
        Game { rules, positions: vec![start], moves: Vec::new(), begun: None, resigned: None }
    }

    /// The rules that it is played under.
    pub const fn rules(&self) -> &GameRules {
        &self.rules
    }

    /// The position now. After [part of a ply](Game::play_in_part) it owes a capture.
    pub fn position(&self) -> &Position {
        self.begun.as_ref().map_or(&self.positions[self.moves.len()], |(_, owing)| owing)
    }

    /// The start, then the position after each finished ply.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The finished plies.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The move that has closed a mill and has yet to take its man.
    pub fn begun(&self) -> Option<Move> {
        self.begun.map(|(mv, _)| mv)
    }

    /// The plies until the game is drawn by its length.
    pub fn plies_left(&self) -> Option<u32> {
        self.rules.max_plies.map(|most| most.saturating_sub(self.moves.len() as u32))
    }

    /// The legal moves: none once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.ending().is_some() { Vec::new() } else { self.position().legal_moves() }
    }

    /// How often `position` has stood on the board since the last capture or placement, whatever
    /// its count of quiet plies and its barred slides.
    pub fn occurrences(&self, position: &Position) -> usize {
        let recent = &self.positions[self.first_counted()..];
        recent.iter().filter(|seen| seen.afresh() == position.afresh()).count()
    }

    /// The first of [`Game::positions`] that counts toward a repetition.
    pub(crate) fn first_counted(&self) -> usize {
        let conversion = self.moves.iter().rposition(|mv| mv.converts());
        conversion.map_or(0, |ply| ply + 1) + usize::from(self.rules.sanmill_draws)
    }

    /// How the game ended, if it has. A ply that captures or wins beats a draw on the same ply.
    pub fn ending(&self) -> Option<Ending> {
        let (rules, position) = (&self.rules, self.position());
        if let Some(loser) = self.resigned {
            return Some(Ending::Resignation { winner: !loser });
        }
        let is_at_limit =
            !rules.draw_limit.at(position).allows(position.quiet_plies().saturating_add(1));
        match position.ending(rules.draw_limit) {
            Some(Ending::Blocked { .. }) if rules.sanmill_draws && is_at_limit => {
                return Some(Ending::DrawLimit);
            }
            Some(ending) => return Some(ending),
            None => {}
        }
        if position.owes_capture() || self.moves.last().is_some_and(|mv| mv.capture().is_some()) {
            None
        } else if rules.count_placements && is_at_limit {
            Some(Ending::DrawLimit)
        } else if rules.repetition && self.occurrences(position) >= 3 {
            Some(Ending::Repetition)
        } else {
            let too_long = rules.max_plies.is_some_and(|max| self.moves.len() >= max as usize);
            too_long.then_some(Ending::GameLength)
        }
    }

    /// Plays one ply with its capture, or the capture that is owed.
    ///
    /// ```
    /// use merels::{Game, GameRules, IllegalMove, Move};
    ///
    /// let mut game = Game::new(GameRules::default());
    /// for mv in ["d6", "a1", "b6", "g1"] {
    ///     game.play(mv.parse()?)?;
    /// }
    /// // A board that takes two clicks learns from the first which men may be taken.
    /// let first: Move = "f6".parse()?;
    /// let Err(IllegalMove::CaptureOwed(victims)) = game.play(first) else { panic!() };
    /// game.play(first.taking(victims.into_iter().next().unwrap()))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Says why the move is not legal, or that the game is over. The game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if let Some(ending) = self.ending() {
            return Err(IllegalMove::GameOver(ending));
        }
        self.position().play(mv)?;
        self.positions.push(self.after(mv));
        self.moves.push(self.begun.take().map_or(mv, |(begun, _)| begun.ended_by(mv)));
        Ok(())
    }

    /// Like [`Game::play`], but a move that closes a mill may leave out its capture. That is then
    /// owed, and the legal moves are the captures.
    ///
    /// ```
    /// let mut game = merels::Game::new(Default::default());
    /// for part in ["d6", "a1", "b6", "g1", "f6", "xa1"] {
    ///     game.play_in_part(part.parse()?)?;
    /// }
    /// assert_eq!(game.moves()[4].to_string(), "f6xa1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Game::play`].
    pub fn play_in_part(&mut self, mv: Move) -> Result<(), IllegalMove> {
        match self.play(mv) {
            Err(IllegalMove::CaptureOwed(_)) => {
                let so_far = self.begun().map_or(mv, |begun| begun.ended_by(mv));
                self.begun = Some((so_far, self.position().play_in_part(mv)?));
                Ok(())
            }
            played => played,
        }
    }

    /// The position after the legal move `mv`, with its quiet plies counted by the game's rules.
    pub(crate) fn after(&self, mv: Move) -> Position {
        let next = self.position().after(mv);
        if self.rules.count_placements && mv.capture().is_none() {
            return next.with_quiet_plies(self.position().quiet_plies().saturating_add(1));
        }
        next
    }

    /// Takes back the last ply, or the part of one that is begun, and any resignation after it.
    pub fn undo(&mut self) -> Option<Move> {
        self.resigned = None;
        if let Some((begun, _)) = self.begun.take() {
            return Some(begun);
        }
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// Ends the game with a loss for `side`, unless it is over already.
    pub fn resign(&mut self, side: Side) {
        if self.ending().is_none() {
            (self.resigned, self.begun) = (Some(side), None);
        }
    }
}
