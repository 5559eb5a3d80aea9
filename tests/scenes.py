"""Each screen on a seeded state. The snapshots and the pictures in the docs both come from here."""

import random
from contextlib import asynccontextmanager
from datetime import timedelta
from unittest.mock import patch

from helpers import NOON, ROAD, new_session, play, playing, quest_session, until

from rpg_tui import api
from rpg_tui.game.roads import road_of_day
from rpg_tui.game.rules import ACTIONS, Rules
from rpg_tui.play.venue import Venue

TODAY = road_of_day(NOON.date())


def with_a_past():
    """Games and a week of daily roads by a scripted player who improves."""
    session, rng = new_session("off", seed=1), random.Random(1)

    def play_game(carelessness):
        match = session.match
        while not match.game.is_over:
            careless = rng.random() < carelessness
            match.play(rng.choice(ACTIONS) if careless else api.solve(match.rules).choose(match.game))

    for played in range(30):
        play_game(0.5 * (1 - played / 35))
        session.new_game()
    for days_ago in range(7, 0, -1):
        with patch("rpg_tui.game.clock.now", lambda then=NOON - timedelta(days_ago): then):
            session.open_quest(Venue.of(road_of_day(NOON.date() - timedelta(days_ago))))
            play_game(0.07 * days_ago)
    for name in ("first-steps", "market-day"):
        session.open_quest(Venue.of(name), seed=3)
        play_game(0.3 * (name != "first-steps"))
    play(session, "")
    return new_session()


def flawless():
    session = quest_session(TODAY)
    return session, " ".join(str(move.action)[0] for move in api.solve(session.rules).play(int(TODAY)).moves)


# A scene gives a session and the keys to press. "…" waits for training.
SCENES = {
    "opening": lambda: (new_session(), ""),
    "game": lambda: (new_session(), "a a"),
    "risk": lambda: (new_session(seed=4821), "a a right"),
    "doomed": lambda: (new_session(seed=4821), "a a i"),
    "ending": lambda: (new_session(), "a a s i i"),
    "death": lambda: (new_session(seed=4821), "a a i enter"),
    "warning": lambda: (new_session("warn"), "i"),
    "duel": lambda: (new_session("off", "textbook"), "d a a"),
    "duel-ending": lambda: (new_session("off", "textbook"), "d a a a i i"),
    "road": lambda: (new_session(rules=ROAD, agent="exact"), "s a"),
    "target": lambda: (new_session(rules=Rules(target=100), agent="exact"), "a"),
    "rich": lambda: (new_session(rules=Rules(gold=123_456_789_012), agent="exact"), "i"),
    "menu": lambda: (new_session(), "m"),
    "help": lambda: (new_session(), "question_mark"),
    "quest": lambda: (quest_session(TODAY), "s a"),
    "long-quest": lambda: (quest_session("the-long-road", 5), "s"),
    "quest-ending": lambda: (quest_session(TODAY), "a s a s s"),
    "flawless": flawless,
    "campaign": lambda: (with_a_past(), "m down enter"),
    "look-ahead": lambda: (new_session(), "e"),
    "review": lambda: (new_session(), "a a s i i r home"),
    "retry": lambda: (new_session(), "a a s i i r enter a"),
    "practice": lambda: (play(new_session("off"), "aasii"), "x i"),
    "stats": lambda: (with_a_past(), "t"),
    "lab": lambda: (new_session(), "l f space … right up space …"),
    "experiment": lambda: (new_session(), "l f 2 …"),
    "map": lambda: (new_session(), "l f space … m"),
    "episode": lambda: (new_session(), "l f space … e e e"),
    "save": lambda: (new_session(), "l w"),
}


@asynccontextmanager
async def staged(name, size):
    with patch("rpg_tui.game.clock.now", lambda: NOON):
        session, keys = SCENES[name]()
        async with playing(session, size) as player:
            *before_waits, last = keys.split("…")
            for part in before_waits:
                await player.press(part)
                await until(lambda: not player.app.bench.worker.is_running)
                player.app.screen.redraw()
            await player.press(last)
            await player.pilot.pause(0.1)  # charts are drawn a frame after their size is known
            yield player
