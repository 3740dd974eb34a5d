//! Why a move in a record is illegal, and which other game the record may be of.

use super::{ReadError, ReadErrorKind};
use crate::rules::{IllegalMove, Move, Position, Variant};

pub(super) fn illegal(position: &Position, mv: Move, fault: IllegalMove) -> ReadError {
    let stray = mv.points().find(|&point| !position.board().points().contains(point));
    let fault = stray.map_or(fault, IllegalMove::OffBoard);
    let allows = |variant: &&Variant| match stray {
        Some(_) => mv.points().all(|point| variant.board().points().contains(point)),
        None => {
            variant.board().points() == position.board().points()
                && Position::unchecked(position.setup(), (**variant).into())
                    .play_in_part(mv)
                    .is_ok()
        }
    };
    let allowed_by = match (fault, Variant::ALL.iter().find(allows)) {
        (IllegalMove::MustPlace, Some(variant)) => {
            format!("one with fewer men, or {}", variant.title())
        }
        (IllegalMove::NotAdjacent(..), _) if position.total(position.turn()) == 3 => {
            "one with flying".into()
        }
        (IllegalMove::NotAdjacent(..) | IllegalMove::NoMill(_), Some(variant)) => {
            return ReadError::other_game(format_args!(
                "{fault} (with its diagonals, {} allows this: name the variant if it is that game)",
                variant.title()
            ));
        }
        (_, Some(variant)) => variant.title().into(),
        (IllegalMove::HandEmpty, _) if position.quiet_plies() == 0 => "one with more men".into(),
        (IllegalMove::Protected(..) | IllegalMove::AllProtected(_), _) => {
            "one where men in mills may be taken, with --protection never".into()
        }
        (IllegalMove::OneTooMany(_), _) if position.morris().most_captures() == 1 => {
            "one where each mill takes a man, with --double-mill each".into()
        }
        _ => return ReadError::new(ReadErrorKind::Illegal, fault),
    };
    let cause = format_args!("{fault} (or this is a record of another game: {allowed_by})");
    ReadError::new(ReadErrorKind::Illegal, cause)
}
