import re
import runpy
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import merels


def test_a_seed_gives_one_sample(six):
    first, longer, other = (
        list(six.positions(count, seed=seed, by_play=0.2))
        for count, seed in [(50, 1), (90, 1), (50, 2)]
    )
    assert first == longer[:50] != other
    assert len(set(longer)) == 90


def test_a_balanced_sample_has_equal_shares(six):
    by_outcome = six.sample(90, by_play=0.5, balance="outcome")
    assert np.bincount(by_outcome.outcomes + 1).tolist() == [30, 30, 30]
    assert np.bincount(six.positions(90, balance="phase").phases).tolist() == [30, 30, 30]
    chosen = six.sample(20, phase="moving", outcome="loss")
    assert (set(chosen.phases), set(chosen.outcomes)) == ({1}, {-1})


def test_no_twin_is_in_both_parts(six):
    def images(**how):
        rows = six.positions(1000, by_play=0.5, **how)
        return {bytes(row) for s in range(16) for row in np.c_[rows.image(s).boards, rows.hands]}

    assert images(seed=1) & images(seed=2)
    assert not images(seed=1, split="train") & images(seed=2, split="test")


@pytest.mark.parametrize(
    ("how", "words"),
    [
        ({"by_play": 1.5}, "1.5"),
        ({"split": "dev"}, "dev"),
        ({"balance": "colour"}, "colour"),
        ({"phase": "moving"}, "no sector"),
        ({"by_play": 0, "outcome": "draw", "patience": 100}, "found 0"),
    ],
)
def test_a_sample_that_cannot_be_is_refused(three, how, words):
    with pytest.raises(ValueError, match=words):
        three.sample(5, **how)


def test_ctrl_c_stops_a_sample(three, ctrl_c):
    # The other thread can press it only because the GIL is released.
    threading.Timer(0.2, ctrl_c).start()
    with pytest.raises(KeyboardInterrupt):
        three.sample(1, by_play=0, outcome="draw", patience=10**15)


def test_scores_of_the_best_and_the_worst_policy(six):
    sample = six.sample(300, by_play=0.5, balance="phase")
    critical = (sample.legal != sample.optimal).any(axis=1)
    best = merels.score(merels.Engine("perfect", six, traps=False), sample)
    assert (best.overall.kept, best.overall.critical) == (1, critical.sum())
    assert best.overall.chance == pytest.approx(
        (sample.optimal.sum(1) / sample.legal.sum(1)).mean()
    )
    worst = merels.score(lambda rows: ~six.label(rows).optimal, sample, batch_size=70)
    assert (worst.overall.kept_critical, worst.overall.illegal) == (0, 0)
    for phase, tally in enumerate(worst.by_phase.values()):
        assert tally.kept == pytest.approx(1 - critical[sample.phases == phase].mean())
    illegal = merels.score(lambda rows: np.full(len(rows), -1), sample).overall
    assert (illegal.kept, illegal.illegal) == (0, 300)


def test_a_policy_that_dawdles_keeps_every_win_and_makes_no_progress(six):
    wins = six.sample(200, outcome="win", dtc=(3, None))
    dawdled = wins[(wins.optimal != wins.progress).any(axis=1)]
    slowest = merels.score(lambda _: dawdled.optimal & ~dawdled.progress, dawdled).overall
    assert (slowest.kept, slowest.progress, slowest.won > 0) == (1, 0, True)
    assert merels.score(lambda rows: six.label(rows).progress, wins).overall.progress == 1
    after = wins.successors()
    nearer = (six.values(after.positions).dtc < wins.dtc[after.rows]) & ~after.same_mover
    kept = wins.optimal[after.rows, after.actions]
    assert (wins.progress[after.rows, after.actions] == (kept & nearer)).all()


def test_successors_are_the_positions_after_each_legal_action(sample):
    part = sample[:40]
    after = part.successors()
    assert np.array_equal(np.nonzero(part.legal), [after.rows, after.actions])
    played = [
        part[row].play(int(action)) for row, action in zip(after.rows, after.actions, strict=True)
    ]
    expected = merels.encode(played, **part.rules.keywords)
    assert np.array_equal(after.positions.features(), expected.features())
    assert np.array_equal(after.same_mover, after.positions.owes_capture > 0)


def test_conditions_choose_and_count(six):
    (stats,) = [it for it in six.stats() if (it.men, it.hands) == ((4, 4), (0, 0))]
    assert six.count(sector=(4, 4), outcome="win") == stats.wins > 0
    assert six.count(sector=(4, 4), dtc=range(2, 4)) == sum(stats.by_dtc[2:4]) > 0
    rows = six.sample(30, sector=(4, 4), dtc=(2, 5), mover={"moves": (0, 6)}, opponent="mills")
    assert set(rows.dtc) <= {2, 3, 4, 5}
    assert (rows.legal.sum(axis=1) <= 6).all()
    assert (rows.boards != 0).sum() == 30 * 8
    assert six.count(sector=(4, 4), pattern="WWW/???/????/???/???") == six.count(
        sector=(4, 4), mover="mills"
    )
    assert (six.sample(5, zugzwang=True).outcomes < 1).all()
    for wrong in [{"sector": (9, 9)}, {"dtc": (5, 2)}, {"mover": "wings"}, {"pattern": "W"}]:
        with pytest.raises(merels.SampleError):
            six.count(**wrong)


def test_samples_are_joined(six, three):
    whole = six.sample(20)
    joined = merels.concatenate([whole[:5], whole[5:]])
    assert list(joined) == list(whole)
    assert np.array_equal(joined.progress, whole.progress)
    with pytest.raises(merels.RulesError):
        merels.concatenate([whole, three.sample(1)])


def test_a_single_board_and_an_owed_capture_are_not_blamed_on_something_else(three):
    with pytest.raises(ValueError, match=r"\(n, 24\).*in a list"):
        three.outcomes(np.zeros(24), [3, 3])
    board = np.zeros((1, 24))
    board[0, :3], board[0, 3:5] = 1, -1
    with pytest.raises(merels.ImpossiblePositionError, match="owes_capture"):
        three.outcomes(board, [[0, 1]])


@pytest.mark.parametrize(
    ("answer", "words"), [(np.zeros((5, 3)), "shape"), (np.full((5, 600), np.nan), "row 0")]
)
def test_a_policys_bad_answer_is_refused(three, answer, words):
    with pytest.raises(ValueError, match=words):
        merels.score(lambda rows: answer, three.sample(5))


def test_the_example_learns(root, monkeypatch, capsys):
    example = Path(__file__).parent.parent / "examples/train.py"
    assert len(example.read_text().splitlines()) < 40
    monkeypatch.setattr(sys, "argv", ["train.py", str(root), "3"])
    runpy.run_path(example)
    overall = capsys.readouterr().out.splitlines()[-1].split()
    kept, chance = (float(share.rstrip("%")) for share in overall[2:4])
    assert 100 - kept < (100 - chance) / 2


@pytest.mark.parametrize(
    "show",
    [["cat", "docs/python.md"], ["git", "show", "a865c8a:docs/python.md"]],
    ids=["now", "0.2.0"],
)
def test_the_manuals_code_runs(tmp_path, monkeypatch, show):
    manual = subprocess.check_output(show, cwd=Path(__file__).parents[3], encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    Path("manual.py").write_text("".join(blocks), "utf-8")
    names = runpy.run_path("manual.py")
    assert names["game"].winner != "white"
    assert names["optimal"].shape == (1000, 272)
