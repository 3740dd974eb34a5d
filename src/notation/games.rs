//! The games of a text, one after another. A fault in one of them does not cost the rest.

use super::block::Block;
use super::foreign::ring_names;
use super::pass::{Pass, Place};
use super::text::check_size;
use super::{Columns, ReadError, Reader, Record, columns};

/// The games of a text, from [`Reader::games`].
pub struct Games<'a>(Box<dyn Iterator<Item = Result<Record, ReadError>> + Send + 'a>);

impl<'a> Games<'a> {
    pub(super) fn new(text: &'a str, reader: Reader, columns: &Columns) -> Games<'a> {
        Games(match check_size(text.len()).and_then(|()| columns::games(text, reader, columns)) {
            Ok(Some(rows)) => rows,
            Ok(None) => Box::new(Passes::new(text, reader, Block::default())),
            Err(error) => Box::new(std::iter::once(Err(error))),
        })
    }

    /// The one game that there must be.
    pub(crate) fn only(mut self) -> Result<Record, ReadError> {
        let first = self.next().unwrap_or_else(|| Err(ReadError::nothing_in("")))?;
        match self.next() {
            None => Ok(first),
            Some(Err(error)) => Err(error.noting("in the second of several games; give one")),
            Some(_) => {
                Err(ReadError::syntax("there are several games or positions here; give one"))
            }
        }
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

/// The games of running text, each read by one [`Pass`].
pub(super) struct Passes<'a> {
    text: &'a str,
    reader: Reader,
    /// Where the next game begins. There is none after the last.
    place: Option<Place<'a>>,
    /// The last block of settings, which holds for later games that name no rules.
    settings: Block,
    is_first: bool,
}

impl<'a> Passes<'a> {
    pub fn new(text: &'a str, reader: Reader, settings: Block) -> Passes<'a> {
        Passes { text, reader, place: Some(Place::start_of(text)), settings, is_first: true }
    }

    pub fn only(self) -> Result<Record, ReadError> {
        Games(Box::new(self)).only()
    }

    fn read(&mut self, place: Place<'a>) -> Result<Option<Record>, ReadError> {
        let read = |known| Pass::read(place.clone(), self.reader, &self.settings, known);
        let mut pass = read(None);
        if pass.has_late_settings {
            if pass.is_at_end && !self.is_first {
                let cause = "settings follow the last of several games; put them before their game";
                return Err(ReadError::syntax(cause));
            }
            // Bug reports give the settings after the moves, which must then be read again.
            pass = read(Some(pass.draft.header.block));
        }
        self.place = (!pass.is_at_end).then_some(pass.place);
        self.settings = pass.draft.header.settings().clone();
        match pass.draft {
            draft if !draft.is_empty() => draft.finish().map(Some),
            _ if self.is_first => Err(ReadError::nothing_in(self.text)),
            _ => Ok(None),
        }
    }
}

impl Iterator for Passes<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let place = self.place.take()?;
        let mut game = self.read(place).transpose();
        if self.is_first && !matches!(&game, Some(Ok(game)) if game.warnings.is_empty()) {
            game = ring_names(self.text).map(Err).or(game);
        }
        self.is_first = false;
        game
    }
}
