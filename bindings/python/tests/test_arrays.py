import concurrent.futures
import multiprocessing
import pickle

import numpy as np
import pytest

import merels

SIGNS = {"win": 1, "draw": 0, "loss": -1}
WIN_IN_ONE = "WW./.../..B/.....W/.B./.../B.. w 0 0"


def test_arrays_take_the_movers_view():
    rows = merels.encode(["1. a7", "1. a7 b6 2. d7 d6 3. g7"])
    assert rows.boards[:, :5].tolist() == [[-1, 0, 0, 0, 0], [1, 1, 1, -1, -1]]
    assert (rows.hands.tolist(), rows.owes_capture.tolist()) == ([[9, 8], [6, 7]], [False, True])
    assert rows[0] == merels.Position("1. a7")
    features = rows.features()
    assert (features.dtype, np.flatnonzero(features[0]).tolist()) == (np.float32, [24, 48, 49])
    assert features[1, -4:].tolist() == pytest.approx([6 / 9, 7 / 9, 0, 1])


def test_labels_are_those_of_single_probes(tables, sample):
    assert sample.owes_capture.any()
    for row, position in enumerate(sample):
        value, moves = tables.probe(position), tables.moves(position)
        assert sample.outcomes[row] == SIGNS[value.outcome]
        assert sample.dtc[row] == (-1 if value.dtc is None else value.dtc)
        kept = {tables.rules.actions(it.move)[0] for it in moves if it.outcome == value.outcome}
        assert set(np.flatnonzero(sample.optimal[row])) == kept
        assert np.flatnonzero(sample.legal[row]).tolist() == position.legal_actions()
        assert ["placing", "moving", "flying"][sample.phases[row]] == position.phase


def test_every_form_of_input_gives_the_same_outcomes(tables, sample):
    arrays = [sample.boards, sample.hands, sample.quiet_plies, sample.owes_capture]
    for given in [
        [sample],
        [list(sample)],
        [map(str, sample)],
        [np.array([str(position) for position in sample])],
        arrays,
        [array.tolist() for array in arrays],
        [np.asfortranarray(array, np.float32) for array in arrays],
    ]:
        outcomes = tables.outcomes(*given)
        assert outcomes.dtype == np.int8
        assert (outcomes == sample.outcomes).all()


def test_images_have_the_permuted_labels(tables, sample):
    points, actions = merels.symmetries(**tables.rules.keywords)
    assert len(np.unique(points, axis=0)) == 16
    assert (actions[0] == np.arange(tables.rules.action_count)).all()
    part = sample[::8]
    for symmetry in range(16):
        image = part.image(symmetry)
        fresh = tables.label(image)
        assert (image.boards == part.boards[:, points[symmetry]]).all()
        assert (fresh.outcomes == part.outcomes).all()
        assert (fresh.optimal == image.optimal).all()
        assert (fresh.legal == part.legal[:, actions[symmetry]]).all()


def test_no_rows_and_finished_games(three):
    assert three.label([]).optimal.shape == (0, 600)
    over = three.label([WIN_IN_ONE + " 50", "WWW/.../..B/....../.B./.../... b 0 0"])
    assert over.outcomes.tolist() == [0, -1]
    assert not (over.legal | over.optimal).any()


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        ("nonsense", merels.NotationError),
        (merels.Position(), merels.ImpossiblePositionError),
        (None, TypeError),
    ],
)
def test_the_first_bad_position_is_named(three, bad, error):
    with pytest.raises(error, match=r"^row 70000: ") as raised:
        three.outcomes([merels.Position(men=3)] * 70_000 + [bad] * 2000)
    assert pickle.loads(pickle.dumps(raised.value)).row == 70_000


@pytest.mark.parametrize("man", [2, 257, 0.5, np.nan, 1])
def test_a_bad_board_is_named(three, man):
    boards = np.zeros((9, 24))
    boards[7, 3] = man
    with pytest.raises(merels.ImpossiblePositionError, match=r"^row 7: "):
        three.outcomes(boards, hands=3)


def test_input_of_another_form_is_refused(three, six):
    with pytest.raises(TypeError, match="list"):
        three.outcomes("start")
    with pytest.raises(TypeError, match="hands"):
        three.outcomes(np.zeros((2, 24)))
    with pytest.raises(ValueError, match=r"\(2, 24\), not \(2, 16\)"):
        three.outcomes(np.zeros((2, 16)), 3)
    with pytest.raises(merels.RulesError):
        three.outcomes(six.positions(1))


def total(tables, sample):
    fresh = tables.label(sample)
    return int(fresh.optimal.sum()), int(sample.legal.sum()), len(tables.positions(9, by_play=0.5))


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_of_a_data_loader(six, method):
    sample = six.sample(100)
    with multiprocessing.get_context(method).Pool(1, inherit, [six]) as pool:
        assert pool.apply_async(total, [six, sample]).get(120) == total(six, sample)
        assert pool.apply_async(total_inherited, [sample]).get(120) == total(six, sample)


def inherit(tables):
    inherit.tables = tables


def total_inherited(sample):
    return total(inherit.tables, sample)


def test_threads_share_tables_with_a_tiny_cache(six):
    sample, small = six.sample(300), merels.Database(six.root, cache_size=1, **six.rules.keywords)
    with concurrent.futures.ThreadPoolExecutor(3) as pool:
        for outcomes in pool.map(small.outcomes, [sample] * 3):
            assert (outcomes == sample.outcomes).all()
