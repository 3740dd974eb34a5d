"""Files of games, and a game's review."""

from __future__ import annotations

import dataclasses
import html
import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._native import Record

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._types import RuleKeywords


def read_games(
    source: str | bytes | os.PathLike[str],
    *,
    skip_bad: bool = False,
    encoding: str | None = None,
    column: str | None = None,
    **rules: Unpack[RuleKeywords],
) -> list[Record]:
    """Every game or position in a text, in a file's bytes, or in the file at a `Path`.

    A game with a fault raises an error that gives its number, from 1. With `skip_bad` that is a
    warning, and the game is left out. `encoding` and `column` are the program's flags.
    """
    content = Path(source).read_bytes() if isinstance(source, os.PathLike) else source
    text = _native.decode(content, encoding) if isinstance(content, bytes) else content
    records = []
    for number, game in enumerate(_native.read_games(text, column, **rules), 1):
        if isinstance(game, Record):
            records.append(game)
        elif skip_bad:
            warnings.warn(f"game {number}: {game}", stacklevel=2)
        else:
            raise type(game)(f"game {number}: {game}")
    return records


@dataclasses.dataclass(frozen=True, repr=False)
class Review:
    """A game judged ply by ply. In a notebook it shows as a page with diagrams."""

    data: dict[str, Any]
    """All that `merels review --json` prints."""
    html: str
    """The review as a page that stands alone."""

    @property
    def plies(self) -> list[dict[str, Any]]:
        """For each ply its "move", the outcomes "before" and "after" it, the "best" moves, …"""
        return list(self.data["plies"])

    def __str__(self) -> str:
        return "\n".join(self.data["summary"])

    def __repr__(self) -> str:
        return f"<Review of {len(self.plies)} plies>"

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles from the notebook's.
        style = "width: 100%; height: 40em; border: 0"
        return f'<iframe sandbox srcdoc="{html.escape(self.html)}" style="{style}"></iframe>'
