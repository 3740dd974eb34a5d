import signal

import pytest

import merels

# One small game of each kind. Only six has all three phases.
GAMES = {
    "nine": {"men": 3},
    "twelve": {"variant": "twelve", "men": 3, "flying": False},
    "lasker": {"variant": "lasker", "men": 3, "flying": False, "draw_limit": 8},
    "six": {"variant": "six", "men": 4, "flying": True},
    "house": {"variant": "six", "hands": (5, 4), "shuttle": "barred", "double_mill": "each"},
}


@pytest.fixture(scope="session")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("tables")
    for rules in GAMES.values():
        merels.solve(root, progress=False, **rules)
    return root


@pytest.fixture(scope="session")
def three(root):
    return merels.Database(root, **GAMES["nine"])


@pytest.fixture(scope="session")
def six(root):
    return merels.Database(root, **GAMES["six"])


@pytest.fixture(scope="session", params=list(GAMES))
def tables(root, request):
    return merels.Database(root, **GAMES[request.param])


@pytest.fixture(scope="session")
def sample(tables):
    return tables.sample(600, by_play=0.5, seed=1)


@pytest.fixture
def ctrl_c():
    """Presses Ctrl-C. A shell's background job starts with that signal ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: signal.raise_signal(signal.SIGINT)
    signal.signal(signal.SIGINT, before)
