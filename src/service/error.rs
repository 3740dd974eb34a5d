//! Why a request has no answer: a code for programs, and a cause for people.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;
use utoipa::ToSchema;

use crate::notation::{ParseError, ReadError, ReadErrorKind};
use crate::rules::{IllegalMove, OutOfRange};
use crate::table::{FetchFault, TableError, how_a_host_gets, lacking};

pub(crate) type Result<T> = std::result::Result<T, ApiError>;

/// What went wrong, for programs. A code keeps its name and its meaning; new ones may be added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Code {
    BadRequest,
    BadNotation,
    ImpossiblePosition,
    IllegalMove,
    OtherGame,
    GameOver,
    BadHost,
    BadOrigin,
    BadToken,
    NotFound,
    NoSuchRoom,
    NoTables,
    MethodNotAllowed,
    TooSlow,
    RoomFull,
    NotYourTurn,
    TooLarge,
    RateLimited,
    TooManyRooms,
    TooManySockets,
    Busy,
    DamagedTable,
    TablesOffline,
    TablesNoCors,
    TablesNoRange,
    TablesCut,
    TablesChanged,
    TablesNotFound,
    TablesRefused,
    Internal,
}

impl Code {
    pub fn because(self, cause: impl ToString) -> ApiError {
        ApiError { code: self, error: cause.to_string(), for_owner: None }
    }

    /// The status of the answer, as in HTTP.
    pub const fn status(self) -> u16 {
        match self {
            Code::BadRequest
            | Code::BadNotation
            | Code::ImpossiblePosition
            | Code::IllegalMove
            | Code::OtherGame => 400,
            Code::BadHost | Code::BadOrigin | Code::BadToken => 403,
            Code::NotFound | Code::NoSuchRoom | Code::NoTables => 404,
            Code::MethodNotAllowed => 405,
            Code::TooSlow => 408,
            Code::GameOver | Code::RoomFull | Code::NotYourTurn => 409,
            Code::TooLarge => 413,
            Code::RateLimited => 429,
            Code::DamagedTable | Code::Internal => 500,
            Code::TablesOffline
            | Code::TablesNoCors
            | Code::TablesNoRange
            | Code::TablesCut
            | Code::TablesChanged
            | Code::TablesNotFound
            | Code::TablesRefused => 502,
            Code::Busy | Code::TooManyRooms | Code::TooManySockets => 503,
        }
    }
}

/// The body of every answer that is not a success.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Error)]
pub(crate) struct ApiError {
    pub(crate) code: Code,
    /// The cause, for people. The wording may change.
    pub(crate) error: String,
    /// The cause with the server's folders in it, which [`ApiError::told_to`] may put in its place.
    #[serde(skip)]
    for_owner: Option<String>,
}

/// Who has asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Asker {
    /// The user of the machine that answers, who may be told its folders.
    Owner,
    #[cfg_attr(not(feature = "web"), expect(dead_code))]
    Visitor,
}

impl ApiError {
    pub(super) fn told_to(mut self, asker: Asker) -> ApiError {
        let error = self.for_owner.take().filter(|_| asker == Asker::Owner).unwrap_or(self.error);
        ApiError { error, ..self }
    }

    /// A fault of the server's own.
    pub(crate) fn internal(cause: impl Display) -> ApiError {
        ApiError::confidential(Code::Internal, cause, "the server has failed; its log says why")
    }

    /// A refusal by the system, told in the log as `failure`. Want of file handles passes by itself.
    #[cfg_attr(not(unix), expect(unused_variables))]
    pub(crate) fn system(cause: &io::Error, failure: impl Display) -> ApiError {
        #[cfg(unix)]
        if matches!(cause.raw_os_error(), Some(libc::EMFILE | libc::ENFILE)) {
            return Code::Busy.because("the server is busy: it has too many files open");
        }
        ApiError::internal(failure)
    }

    /// A request that cannot be parsed. The `cause` may quote any length of it.
    pub(crate) fn malformed(cause: impl ToString) -> ApiError {
        Code::BadRequest.because(cause.to_string().chars().take(400).collect::<String>())
    }

    /// A server logs the `details`, and tells its client only the `gist`. In WebAssembly the caller
    /// is who runs it, and there is no log.
    fn confidential(code: Code, details: impl Display, gist: impl ToString) -> ApiError {
        if cfg!(target_family = "wasm") {
            return code.because(details);
        }
        log(details);
        code.because(gist)
    }
}

/// Tells whoever runs the server. That nobody is listening is no reason to stop.
pub(crate) fn log(message: impl Display) {
    let _ = writeln!(io::stderr(), "merels: {}", crate::units::printable(message));
}

impl From<TableError> for ApiError {
    fn from(error: TableError) -> ApiError {
        match &error {
            TableError::Impossible(_) => Code::ImpossiblePosition.because(error),
            TableError::Missing { root, rule_set, sector } => {
                let advice = how_a_host_gets(root, *rule_set);
                let gist = format!("there {} for {rule_set}; {advice}", lacking(*sector));
                ApiError { for_owner: Some(error.to_string()), ..Code::NoTables.because(gist) }
            }
            TableError::NeedsDtc(_) => Code::NoTables.because(error),
            TableError::NoPocket { .. } => Code::NoTables.because("the pocket lacks files"),
            TableError::Damaged { path, .. } => {
                let name = path.file_name().unwrap_or_default().display();
                let gist = format!("the table {name} is damaged; the server's log says what to do");
                ApiError::confidential(Code::DamagedTable, &error, gist)
            }
            TableError::Io { cause, .. } => ApiError::system(cause, &error),
            TableError::Fetch { kind, .. } => match kind {
                FetchFault::Offline => Code::TablesOffline,
                FetchFault::NoCors => Code::TablesNoCors,
                FetchFault::NoRange => Code::TablesNoRange,
                FetchFault::Cut => Code::TablesCut,
                FetchFault::Changed => Code::TablesChanged,
                FetchFault::NotFound => Code::TablesNotFound,
                FetchFault::Refused => Code::TablesRefused,
                FetchFault::TooMuch => Code::TooLarge,
            }
            .because(error),
            // No client sees this: the shell fetches, and asks again.
            TableError::Pending => Code::Busy.because(error),
            _ => ApiError::internal(error),
        }
    }
}

impl From<ReadError> for ApiError {
    fn from(error: ReadError) -> ApiError {
        let code = match error.kind() {
            ReadErrorKind::Syntax => Code::BadNotation,
            ReadErrorKind::Impossible => Code::ImpossiblePosition,
            ReadErrorKind::Illegal => Code::IllegalMove,
            ReadErrorKind::OtherGame => Code::OtherGame,
            ReadErrorKind::TooLarge => Code::TooLarge,
        };
        code.because(error)
    }
}

impl From<ParseError> for ApiError {
    fn from(error: ParseError) -> ApiError {
        ReadError::from(error).into()
    }
}

impl From<IllegalMove> for ApiError {
    fn from(error: IllegalMove) -> ApiError {
        match error {
            IllegalMove::GameOver(_) => Code::GameOver.because(error),
            _ => Code::IllegalMove.because(error),
        }
    }
}

impl From<OutOfRange> for ApiError {
    fn from(error: OutOfRange) -> ApiError {
        Code::BadRequest.because(error)
    }
}
