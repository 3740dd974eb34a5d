import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest

import merels
from merels import Game, Position, Record, Rules

MILL = "1. a7 b6 2. d7 d6 3. g7"
SHUFFLE = "WW./.../.../W.W..B/.../.BB/B.. w 0 0"


def test_rules_take_the_flags_as_keywords():
    rules = Rules(variant="six", men=4, flying="on", draw_limit="none")
    assert rules == Rules(variant="six", men=4, flying=True, draw_limit=None)
    assert (len(rules.points), rules.action_count, rules.draw_limit) == (16, 272, None)
    assert Rules(**rules.keywords) == rules
    tournament = Rules(variant="twelve", shuttle="barred", draw_limit=100, endgame_limit=10)
    assert Rules(variant="morabaraba") == tournament


def test_a_second_capture_is_one_more_action():
    game = Game("WW./.../.../.B...W/.../BBB/..W w 4 4", double_mill="each")
    for action, owed in zip(game.rules.actions("g7xb4xb2"), [2, 1, 0], strict=True):
        assert action in game.position.legal_actions()
        game.play(action)
        assert merels.encode([game.position], double_mill="each").owes_capture[0] == owed
    assert game.position.turn == "black"


def test_hands_are_a_handicap_or_an_array_by_their_shape():
    start = merels.encode(["start"], hands=(9, 7))
    assert start.hands.tolist() == [[9, 7]]
    assert merels.encode(start.boards, start.hands, **start.rules.keywords)[0] == start[0]
    assert merels.encode(start.boards, hands=[[9, 9]])[0] == Position()


def test_arrays_carry_a_barred_slide():
    text = "W.W/WWW/.../.....B/BBB/.B./... w 0 0 1 barred:d6-d7"
    rows = merels.encode([text], shuttle="barred")
    (action,) = rows.rules.actions("d6-d7")
    assert rows.barred.tolist() == [[action, -1]]
    assert not rows.legal[0, action]
    assert str(rows[0]) == text


@pytest.mark.parametrize(
    "rules",
    [{"men": 2}, {"men": 4.5}, {"variant": "chess"}, {"flying": "maybe"}, {"draw_limit": 251}],
)
def test_a_bad_rule_is_named(rules):
    with pytest.raises(merels.RulesError, match=str(*rules.values())):
        Rules(**rules)


def test_an_unknown_keyword_is_named():
    with pytest.raises(TypeError, match="'limit'"):
        Game(limit=3)


@pytest.mark.parametrize(
    "text",
    [
        ".../.W./.../....B./.../.../... w 8 8",
        "1. d6 f4",
        "1.D6 F4\r\n",
        "********/O*@*****/******** w p p 1 8 1 8 0 0 -1 -1 -1 -1 0 0 2 ids:nodes",
    ],
)
def test_any_notation_gives_the_position(text):
    position = Position(text)
    assert str(position) == ".../.W./.../....B./.../.../... w 8 8 0"
    assert (position.turn, position.phase, position.hands) == ("white", "placing", (8, 8))
    assert position.men == (["d6"], ["f4"])
    assert position in {Position().play("d6").play("f4"), Position(position.sanmill_fen())}


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("nonsense", merels.NotationError),
        ("", merels.NotationError),
        ("1. d6 d6", merels.IllegalMoveError),
        ("WWW/WWW/WWW/W...../BBB/.../... w 0 0", merels.ImpossiblePositionError),
        ('[Variant "Lasker Morris"] 1. d1', merels.RulesError),
    ],
)
def test_errors_come_by_kind(text, error):
    with pytest.raises(error):
        Position(text, variant="nine")


def test_actions_have_the_documented_numbers():
    rules = Rules()
    assert rules.points[:4] == ("a7", "d7", "g7", "b6")
    assert rules.actions("d6") == rules.actions("xd6") == [4]
    assert rules.actions("d6-d5xb4") == [24 + 24 * 4 + 7, 10]
    assert Position().move_of(np.int64(127)) == "d6-d5"


def test_a_capture_is_an_action_of_its_own():
    game = Game(MILL)
    assert (game.position.turn, game.position.owes_capture) == ("white", True)
    assert (game.legal_actions(), sorted(game.legal_moves())) == ([3, 4], ["xb6", "xd6"])
    branch = game.copy()
    branch.play(np.int64(4))
    assert (branch.moves[-1], branch.position.turn) == ("g7xd6", "black")
    assert (game.undo(), game.undo(), len(game.moves)) == ("g7", "d6", 3)


@pytest.mark.parametrize("move", ["a7", "a7-a4", "xb6", 0, -1, 600])
def test_an_illegal_move_changes_nothing(move):
    game = Game("1. a7 b6")
    with pytest.raises(merels.IllegalMoveError):
        game.play(move)
    assert game.position == Position("1. a7 b6")


@pytest.mark.parametrize("variant", ["nine", "twelve", "lasker", "six"])
def test_actions_and_moves_make_the_same_games(variant):
    dice, game = random.Random(1), Game(variant=variant)
    while not game.ending:
        moves = game.legal_moves()
        assert game.legal_actions() == sorted({game.rules.actions(move)[0] for move in moves})
        move = dice.choice(moves)
        for action in game.rules.actions(move):
            game.play(action)
        assert game.moves[-1] == move
    assert game.legal_moves() == game.legal_actions() == []
    assert Record(game.pgn()).positions == game.positions


def test_repetition_can_be_turned_off():
    games = [Game(SHUFFLE), Game(SHUFFLE, repetition=False)]
    for game in games:
        for move in ["d7-g7", "g4-g1", "g7-d7", "g1-g4"] * 2:
            game.play(move)
    drawn, going = pickle.loads(pickle.dumps(games))
    assert ("third time" in drawn.ending, drawn.winner, going.ending) == (True, None, None)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_objects_survive_copying(clone):
    for value in [Rules(variant="six"), Position(MILL, men=5, draw_limit=None)]:
        assert clone(value) == value
    game = clone(Game(MILL, max_plies=6, variant="lasker"))
    assert (game.rules.variant, game.position.owes_capture) == ("lasker", True)
    game.play("xb6")
    game.play("a1")
    assert "greatest length" in game.ending
    assert "{quiet}" in str(clone(Record("1. d6 {quiet} f4")))


@pytest.mark.parametrize("thing", [Position(MILL), Game(MILL), Record(MILL)])
def test_a_notebook_gets_a_drawing(thing):
    drawing = ElementTree.fromstring(thing._repr_svg_())
    assert "White to capture" in "".join(drawing.itertext())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_of_games_is_read_as_it_was_saved(tmp_path, encoding):
    path = tmp_path / "games.pgn"
    path.write_text('[White "Zoë"]\r\n\r\n1. d6 f4 *\r\n\r\n1. b4 *\r\n', encoding)
    if encoding == "cp1252":
        with pytest.raises(merels.NotationError, match="not text in UTF-8"):
            merels.read_games(path)
    first, second = merels.read_games(path, encoding=encoding if encoding == "cp1252" else None)
    assert (first.tags["White"], first.moves, second.moves) == ("Zoë", ["d6", "f4"], ["b4"])


def test_a_bad_game_is_named_or_skipped():
    text = "1. d6 f4 *\n1. b4 b4 *\n1. a1 *"
    with pytest.raises(merels.IllegalMoveError, match="game 2"):
        merels.read_games(text)
    with pytest.warns(UserWarning, match="game 2"):
        assert len(merels.read_games(text, skip_bad=True)) == 2
