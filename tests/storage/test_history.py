import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from helpers import ROOT, SEED, game_of, new_session, play
from pytest import approx

from rpg_tui.coach.grading import grade
from rpg_tui.coach.practice import deal
from rpg_tui.coach.stats import stats_of
from rpg_tui.game.rules import ACTIONS, CLASSIC, Rules, State
from rpg_tui.storage.history import History

PLAYER = f"""
import os, sys
sys.path.insert(0, {str(ROOT / "tests")!r})
from helpers import new_session, play
session = new_session("off")
for _ in range(25):
    play(session, "sssss")
    session.new_game()
os._exit(0)  # no goodbye, as if killed
"""


def stored(letters="aasii", level="off", **options):
    session = new_session(level, **options)
    play(session, letters)
    return session


def test_a_finished_game_is_stored_at_once():
    session = stored(seed=10**30)
    assert History().records() == [session.last_record()]


def test_the_first_schema_still_opens(home):
    home.mkdir()
    shutil.copy(ROOT / "tests/stored/history-v1.sqlite3", History().path)
    first, second = History().records()
    assert (first.game, first.agent, first.assisted) == (game_of("aasii"), "q", True)
    assert (second.game, second.duel, second.assisted) == (
        game_of("aaaii", SEED + 1),
        ("textbook", "won"),
        False,
    )
    assert History().preferences() == {"advice": "warn"}


def test_copies_running_at_once_lose_nothing():
    copies = [subprocess.Popen([sys.executable, "-c", PLAYER]) for _ in range(3)]
    assert [copy.wait(timeout=120) for copy in copies] == [0, 0, 0]
    assert len(History().records()) == 75


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(statement)


def scribble_inside(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * 4096 + data[8192:])


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (scribble_inside, "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 2"), "newer"),
        (lambda path: run_sql(path, "PRAGMA user_version = 0"), "another program"),
    ],
)
def test_a_store_that_cannot_be_used_is_named_once_and_left_alone(spoil, named):
    stored()
    spoil(History().path)
    before = History().path.read_bytes()
    session = stored()
    session.next_level()
    session.challenge()
    play(session, "aaaii")
    assert [record.game.state.gold for record in session.records()] == [67, 112]
    assert len(session.notices) == 1 and named in session.notices[0]
    assert History().path.read_bytes() == before


def test_games_wait_for_a_store_that_cannot_be_written_yet(home):
    home.write_text("a file where the folder should be")
    session = stored()
    assert len(session.notices) == 1
    home.unlink()
    session.close()
    assert len(History().records()) == 1


def test_skill_figures_leave_out_assisted_games_and_other_rules():
    stored()
    stored("iiii", "always")
    stored("s", agent="exact", rules=Rules(rounds=1))
    stats = stats_of(History().records(), CLASSIC)
    assert (stats.games, stats.assisted_games, stats.other_rules_games, stats.rated_games) == (3, 1, 1, 1)
    assert (stats.lost_per_decision, stats.mean_without_luck) == (approx(29.8 / 5), approx(79.368 - 29.8))
    assert (stats.accuracy, stats.agreement, stats.mean_result) == (0.6, 0.6, 67)
    assert stats.commonest_mistake == "saving when adventuring was better (1 time)"
    assert stats.trend == [(1, approx(5.96))]


def test_practice_deals_the_costliest_positions_first():
    stored()
    cards = deal(CLASSIC, History().records(), seed=1)
    assert [card.state for card in cards[:2]] == [State(4, 8, 30), State(3, 9, 30)]
    assert len({card.state for card in cards}) == 10


def test_without_history_practice_deals_real_decisions():
    cards = deal(CLASSIC, [], seed=1)
    assert len(cards) == 10
    assert all(any(grade(CLASSIC, card.state, action).lost for action in ACTIONS) for card in cards)
    assert deal(Rules(health=1), [], seed=1) == []
