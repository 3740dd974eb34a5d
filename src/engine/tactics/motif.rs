//! The kinds of reason.

/// What an error does, allows or misses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Motif {
    /// A mill can be closed at once.
    OpenMill,
    /// Two mills are opened, and one move cannot stop both.
    DoubleThreat,
    /// A mill is opened that cannot be stopped.
    ForcedMill,
    /// A man goes back and forth between two mills, and the next move cannot stop it.
    RunningMill,
    /// The loser is left with no move.
    ShutIn,
    /// The loser has to move, and would not lose if the winner had to.
    Zugzwang,
    /// The winner gets a lead in slides.
    Cramped,
    /// The move threatens a mill, and the plain block refutes it.
    EmptyThreat,
    /// The move closes a mill, and no good move does.
    EarlyMill,
    /// The move closes the right mill, but takes the wrong man.
    WrongMan,
    /// The win now comes too late for the draw limit, or for the game's length.
    TooSlow,
    /// The loser can now force a third repetition.
    Repetition,
    /// None of those was found.
    Other,
}

impl Motif {
    /// Every motif, with its name in JSON.
    pub(crate) const NAMED: &[(Motif, &str)] = &[
        (Motif::OpenMill, "open_mill"),
        (Motif::DoubleThreat, "double_threat"),
        (Motif::ForcedMill, "forced_mill"),
        (Motif::RunningMill, "running_mill"),
        (Motif::ShutIn, "shut_in"),
        (Motif::Zugzwang, "zugzwang"),
        (Motif::Cramped, "cramped"),
        (Motif::EmptyThreat, "empty_threat"),
        (Motif::EarlyMill, "early_mill"),
        (Motif::WrongMan, "wrong_man"),
        (Motif::TooSlow, "too_slow"),
        (Motif::Repetition, "repetition"),
        (Motif::Other, "other"),
    ];

    /// Its name in JSON.
    pub const fn name(self) -> &'static str {
        Motif::NAMED[self as usize].1
    }
}
