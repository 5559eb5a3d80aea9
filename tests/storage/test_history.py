import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date

import pytest
from helpers import NOON, ROAD, ROOT, SEED, best_letters, game_of, new_session, play, quest_session, wait_for

from rpg_tui.coach.stats import stats_of
from rpg_tui.game.rules import CLASSIC, Rules, State
from rpg_tui.storage.history import History, LockedError

PLAYER = f"""
import sys
sys.path.insert(0, {str(ROOT / "tests")!r})
from helpers import new_session, play, wait_for
session = new_session("off")
for _ in range(25):
    play(session, "sssss")
    session.begin(session.another_game())
assert not session.keeper.close()
"""


def stored(letters="aasii", level="off", **options):
    return play(new_session(level, **options), letters)


def run_sql(statement, *parameters):
    with closing(sqlite3.connect(History().path, isolation_level=None)) as db:
        return db.execute(statement, parameters).fetchall()


def open_sample(home, version):
    home.mkdir()
    shutil.copy(ROOT / f"tests/stored/history-v{version}.sqlite3", History().path)


def test_a_finished_game_is_stored_without_being_asked_to():
    session = new_session("off", "exact", ROAD, seed=10**30)
    for _ in range(5):
        session.match.play(2)
    wait_for(History().records)
    assert [record.game for record in History().records()] == [session.match.game]


def test_the_first_schema_opens_whole_before_and_after_its_migration(home):
    open_sample(home, 1)
    first, second = before = History().records()
    assert (first.game, first.agent, first.assisted) == (game_of("aasii"), "q", True)
    assert (second.game, second.rival, second.duel) == (game_of("aaaii", SEED + 1), "textbook", "won")
    assert (run_sql("PRAGMA user_version"), second.rated, History().practised()) == ([(1,)], True, [])
    stored(seed=SEED + 1)
    *kept, new = History().records()
    assert (kept, new.replay, run_sql("PRAGMA user_version")) == (before, True, [(3,)])
    assert History().preferences() == [("advice", "warn")]


def test_the_second_schema_opens_whole_before_and_after_its_migration(home):
    open_sample(home, 2)
    daily, left = before = History().records()
    assert (daily.road, daily.day, daily.stars, daily.share_lost) == ("20270102", date(2027, 1, 2), 3, 0)
    assert (daily.rated, daily.game.is_over, daily.duel) == (True, True, None)
    assert (left.given_up, left.rival, left.duel, left.game) == (True, "q", "lost", game_of("aa"))
    stored(seed=1)
    assert History().records()[:2] == before
    assert [(card.state, card.solved) for card in History().practised()] == [(State(3, 9, 30), 2)]


def test_the_contests_of_the_second_schema_count_as_they_did_and_the_streak_goes_on(home, monkeypatch):
    """It holds duels that were won, left, forfeited and against an AI in training, and five quests."""
    monkeypatch.setattr("rpg_tui.game.clock.now", lambda: NOON)
    open_sample(home, "2-contests")
    records = History().records()
    stats = stats_of(records, CLASSIC, NOON.date())
    assert (stats.games, stats.duels, stats.streak) == (9, {"won": 1, "lost": 2, "drawn": 0}, 2)
    assert not any(stats_of(records, Rules(rounds=1), NOON.date()).duels.values())
    quests = [(record.road, record.stars, record.rated) for record in records if record.is_quest]
    assert quests[:3] == [("56", 0, False), ("423", 3, True), ("7", 0, True)]
    closed = quest_session("7").match
    assert (closed.game.moves, closed.is_replay) == ((), True)
    today = quest_session("2027-01-02")
    play(today, best_letters(today.match))
    assert stats_of(History().records(), CLASSIC, NOON.date()).streak == 3


def test_the_third_schema_still_opens(home):
    open_sample(home, 3)
    daily, waiting = History().records()
    assert (daily.road, daily.stars, daily.rival, daily.rival_game.is_over) == ("2027-01-02", 3, "net", True)
    assert quest_session("7").match.game == waiting.game and len(waiting.game.moves) == 1


def test_copies_running_at_once_lose_nothing():
    copies = [subprocess.Popen([sys.executable, "-c", PLAYER]) for _ in range(3)]
    assert [copy.wait(timeout=120) for copy in copies] == [0, 0, 0]
    assert len(History().records()) == 75


@pytest.mark.parametrize(
    "change",
    [
        "moves = substr(moves, 1, 30)",
        "moves = '[[0, 11, 10, false, [0]]]'",
        "moves = replace(moves, '67', '68')",
        "moves = '[]'",
        "moves = '7'",
        "moves = x'ff00'",
        "moves = CAST(x'ff' AS TEXT)",
        "finished = 'yesterday'",
        "finished = 5",
        "rules = 'health = 0'",
        "seed = 'x'",
        "duel = 'maybe'",
        "road = '7', stars = 9",
        "road = '7', stars = 1, share_lost = 9e999",
        "road = '7', stars = 1, share_lost = 0, rival_moves = '[[9]]'",
        "rules = x'ff'",
    ],
)
def test_a_bad_row_is_skipped_counted_and_kept(change):
    stored()
    stored(seed=SEED + 1)
    run_sql(f"UPDATE games SET {change} WHERE id = 1")
    stored(seed=SEED + 2)
    history = History()
    records = history.records()
    stats = stats_of(records, CLASSIC, NOON.date(), history.skipped)
    assert [record.seed for record in records if record.is_readable] == [SEED + 1, SEED + 2]
    assert (stats.games, stats.skipped_games) == (2, 1)
    assert run_sql("SELECT count(*) FROM games") == [(3,)]


def scribble_inside(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * 4096 + data[8192:])


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (scribble_inside, "damaged"),
        (lambda path: run_sql("PRAGMA user_version = 4"), "newer"),
        (lambda path: run_sql("PRAGMA user_version = 0"), "another program"),
    ],
)
def test_a_store_that_cannot_be_used_is_named_and_left_alone(spoil, named):
    stored()
    spoil(History().path)
    before = History().path.read_bytes()
    session = stored()
    session.set_level("after")
    (record,) = session.keeper.records()
    assert record.game.state.gold == 67
    assert session.keeper.close() == [record] and named in str(session.keeper.failure)
    assert History().path.read_bytes() == before


def test_games_wait_for_a_store_that_cannot_be_written_yet(home):
    home.write_text("a file where the folder should be")
    session = stored()
    assert session.keeper.failure
    home.unlink()
    assert (session.keeper.close(), len(History().records())) == ([], 1)


@pytest.mark.parametrize("lock", ["BEGIN EXCLUSIVE", "BEGIN"])
def test_play_goes_on_under_a_lock_and_is_stored_once_it_is_lifted(lock):
    stored()
    with closing(sqlite3.connect(History().path, isolation_level=None)) as other:
        other.execute(lock)
        other.execute("SELECT * FROM games").fetchone()
        session = new_session("off", seed=1)
        for _ in range(5):
            session.match.play(2)
        wait_for(lambda: isinstance(session.keeper.failure, LockedError))
        assert session.keeper.records()[-1].game == session.match.game
    wait_for(lambda: len(History().records()) == 2)
