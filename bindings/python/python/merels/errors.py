"""The exceptions, by kind. What the operating system refuses is an `OSError`."""


class Error(Exception):
    """The base of all that follow."""

    row: int | None = None
    """In a batch, the index of the first position at fault."""


class RulesError(Error, ValueError):
    """A rule is out of range, or a text is of another game than the one asked for."""


class NotationError(Error, ValueError):
    """A text follows no known notation, or is beyond a limit of size."""


class ImpossiblePositionError(Error, ValueError):
    """The game has no such position."""


class IllegalMoveError(Error, ValueError):
    """A move or an action is against the rules, or the game is over."""


class TablesError(Error):
    """The tables cannot be read or written."""


class MissingTablesError(TablesError):
    """The tables that hold the answer have not been built, or a pack leaves it out."""


class DamagedTablesError(TablesError):
    """A file is cut short, altered, or not the table that its name says."""


class SolveError(Error):
    """A solve cannot go on, as for lack of memory or disk. Finished tables are kept."""


class SampleError(Error, ValueError):
    """No positions meet a sample's conditions, or too few."""
