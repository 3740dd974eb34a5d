"""Building the tables, and checking them."""

from __future__ import annotations

import contextlib
import hashlib
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._native import Rules

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._types import Folder, RuleKeywords

Progress: TypeAlias = Callable[[float, str], object]


def root(db: Folder | None) -> Path:
    """The tables' root, as a path that still holds in another working directory."""
    found = _native.default_root() if db is None else db
    if found is None:
        raise ValueError("there is no home folder to keep tables in; give `db`")
    return Path(found).expanduser().absolute()


def solve(
    db: Folder | None = None,
    *,
    dtm: bool = False,
    pocket: bool = False,
    up_to: int | None = None,
    threads: int = 0,
    memory: int | None = None,
    progress: bool | Progress = True,
    **rules: Unpack[RuleKeywords],
) -> None:
    """Builds the tables under `db`, or carries on with them. Ctrl-C keeps the finished sectors.

    `db` defaults to `$MERELS_DB`, else the platform's data folder. `dtm` adds distances to the end,
    and needs `draw_limit=None`. `up_to` builds only the endings with at most so many men a side.
    `pocket` builds the game's `Pocket` instead. `threads=0` is one for each core. `memory` is the
    most bytes to take. `progress` shows a bar, or is called with the share that is done and the
    sector in hand.
    """
    with _reporter(progress, "Solving") as report:
        _native.solve(root(db), Rules(**rules), (dtm, pocket), up_to, (threads, memory), report)


def verify(
    db: Folder | None = None,
    *,
    prove: bool = False,
    journal: Folder | None = None,
    threads: int = 0,
    progress: bool | Progress = True,
    **rules: Unpack[RuleKeywords],
) -> dict[str, Any]:
    """Checks the files, or with `prove` every position. The report's "passed" is the verdict.

    With a folder as `journal`, a proof that was interrupted carries on.
    """
    if journal is not None:
        # The library names a journal after the running program, so that changed code proves
        # afresh. Here that program is the interpreter, and the code is in the extension module.
        code = hashlib.sha256(Path(_native.__file__).read_bytes()).hexdigest()
        journal = Path(journal, f"python-{code[:32]}")
    with _reporter(progress, "Verifying") as report:
        passed, text = _native.verify(root(db), Rules(**rules), prove, journal, threads, report)
    return {"passed": passed, **json.loads(text)}


@contextlib.contextmanager
def _reporter(progress: bool | Progress, title: str) -> Iterator[Progress]:
    if callable(progress):
        yield progress
        return
    from tqdm.auto import tqdm

    layout = "{l_bar}{bar}| {elapsed}<{remaining}{postfix}"
    with tqdm(desc=title, total=1.0, bar_format=layout, delay=0.5, disable=not progress) as bar:

        def show(share: float, doing: str) -> None:
            bar.set_postfix_str(doing, refresh=False)
            bar.update(share - bar.n)

        yield show
        show(1.0, "")
