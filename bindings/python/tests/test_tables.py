import pickle
import shutil

import pytest

import merels
from merels import Database, Engine, Game, Position, Value

WIN_IN_ONE = "WW./.../..B/.....W/.B./.../B.. w 0 0"


def test_a_position_has_a_value_and_ranked_moves(three):
    assert three.probe(WIN_IN_ONE) == three.probe(Position(WIN_IN_ONE)) == Value("win", 1, None)
    moves = three.moves(WIN_IN_ONE)
    assert str(moves[0].move).startswith("g4-g7x")
    assert sorted(map(str, moves)) == sorted(Position(WIN_IN_ONE).legal_moves())
    assert three.probe(WIN_IN_ONE + " 50") == Value("draw", None, None)


def test_distances_to_the_end(tmp_path):
    rules = {"variant": "six", "men": 3, "draw_limit": None}
    won = "WW./..B/B..W/.../B.. w 0 0"
    merels.solve(tmp_path, dtm=True, up_to=3, **rules)
    tables = Database(tmp_path, **rules)
    assert (tables.has_dtm, tables.is_complete) == (True, False)
    assert tables.probe(won).dtm == tables.values([won]).dtm[0] == 1
    with pytest.raises(merels.MissingTablesError, match="row 1"):
        tables.outcomes([won, "start"])
    with pytest.raises(merels.RulesError, match="draw_limit=None"):
        merels.solve(tmp_path, men=3, dtm=True)


def test_missing_tables_name_the_call_that_builds_them(tmp_path):
    with pytest.raises(merels.MissingTablesError) as raised:
        Database(tmp_path, variant="six", men=3, draw_limit=None)
    call = f"""merels.solve("{tmp_path}", variant='six', men=3, draw_limit=None)"""
    assert call in str(raised.value)


def test_damage_is_an_error(root, tmp_path):
    shutil.copytree(root / "men3-limit-50", tmp_path / "men3-limit-50")
    assert merels.verify(tmp_path, men=3)["passed"]
    for file in (tmp_path / "men3-limit-50").iterdir():
        file.write_bytes(file.read_bytes()[:-9])
    assert not merels.verify(tmp_path, men=3)["passed"]
    with pytest.raises(merels.DamagedTablesError):
        Database(tmp_path, men=3).outcomes([WIN_IN_ONE])


def test_a_journal_is_named_after_the_extension(tmp_path):
    rules = {"variant": "six", "men": 3, "progress": False}
    merels.solve(tmp_path, **rules)
    assert merels.verify(tmp_path, prove=True, journal=tmp_path / "journal", **rules)["passed"]
    [journal] = tmp_path.glob("journal/python-*/*.journal")
    assert journal.read_text()


def test_ctrl_c_stops_a_solve(tmp_path, ctrl_c):
    def press(share, sector):
        assert 0 <= share < 1
        ctrl_c()

    with pytest.raises(KeyboardInterrupt):
        merels.solve(tmp_path, variant="six", progress=press)
    merels.solve(tmp_path, variant="six", up_to=3)
    assert not Database(tmp_path, variant="six").is_complete


def test_a_pack_gives_the_same_sample(six, tmp_path):
    pack = six.pack(tmp_path)
    ours, theirs = (tables.sample(200, by_play=0.3) for tables in [six, pack])
    assert list(ours) == list(theirs)
    assert (ours.optimal == theirs.optimal).all()
    assert (ours.dtc == theirs.dtc).all()


def test_a_review_finds_the_missed_win(three):
    game = Game(WIN_IN_ONE, men=3)
    blunder = three.moves(WIN_IN_ONE)[-1]
    game.play(blunder.move)
    review = three.review(game)
    [ply] = review.plies
    assert (ply["move"], ply["before"], ply["after"]) == (blunder.move, "win", blunder.outcome)
    assert blunder.move in str(review)
    assert "&lt;svg" in review._repr_html_()


def test_perfect_play_never_gives_value_away(tables):
    engine, game = Engine("perfect", tables), Game(max_plies=30, **tables.rules.keywords)
    easy = Engine("easy", nodes=50)
    while not game.ending:
        game.play(easy.action(game))
        if not game.ending:
            values = {ranked.move: ranked.outcome for ranked in tables.moves(game.position)}
            move, outcome = engine.choose(game), tables.probe(game.position).outcome
            game.play(move)
            # On the game's last ply, any move draws.
            assert values[move] == outcome or len(game.moves) == 30
    assert engine.choose(game) is None


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_level_with_a_node_limit_repeats_itself(level):
    engine = Engine(level, seed=3, nodes=500)
    move = engine.choose("1. d6 f4")
    assert move in Position("1. d6 f4").legal_moves()
    assert pickle.loads(pickle.dumps(engine)).choose("1. d6 f4") == move


def test_perfect_does_not_guess_in_another_game(three):
    with pytest.raises(merels.RulesError, match="3 men"):
        Engine("perfect", three).choose(Game())
    with pytest.warns(UserWarning, match="safe, not exact"):
        Engine("perfect", three).choose(Game(WIN_IN_ONE, men=3, draw_limit=10))
    with pytest.raises(ValueError, match="tables"):
        Engine("perfect")


def test_a_pocket_plays_unbeatable_and_says_when_it_cannot(tmp_path):
    rules = {"variant": "six", "men": 4}
    with pytest.raises(merels.MissingTablesError, match="pocket"):
        merels.Pocket(tmp_path, **rules)
    merels.solve(tmp_path, pocket=True, progress=False, **rules)
    assert merels.verify(tmp_path, prove=True, progress=False, **rules)["unbeatable"] == [
        "white",
        "black",
    ]
    pocket = pickle.loads(pickle.dumps(merels.Pocket(tmp_path, **rules)))
    engine = merels.Engine(tables=pocket, depth=2)
    assert engine.level == "unbeatable"
    assert engine.choose("start") in pocket.safe_moves("start")
    with pytest.warns(UserWarning, match="outside its proof"):
        engine.choose("BB./W../W..B/.W./... w 0 0")
