"""Each screen on a seeded state. The snapshots and the pictures in the docs both come from here."""

import random
from contextlib import asynccontextmanager
from datetime import timedelta
from unittest.mock import patch

from helpers import NOON, ROAD, best_letters, new_session, play, playing, quest_session, until
from lab_scenes import LAB_SCENES

from rpg_tui import api
from rpg_tui.game.roads import campaign
from rpg_tui.game.rules import ACTIONS, Rules
from rpg_tui.play.match import Venue
from rpg_tui.play.quest import open_day, open_quest

TODAY = str(NOON.date())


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
        session.begin(session.another_game())
    for name in ("first-steps", "market-day"):
        session.begin(open_quest(session.keeper, Venue.of(name), seed=3))
        play_game(0.3 * (name != "first-steps"))
    for days_ago in range(7, 0, -1):
        with patch("rpg_tui.game.clock.now", lambda then=NOON - timedelta(days_ago): then):
            session.begin(open_day(session.keeper, str(NOON.date() - timedelta(days_ago))))
            play_game(0.07 * days_ago)
    play(session, "")
    return new_session()


def todays_best(moves=5, then=""):
    session = quest_session(TODAY)
    return session, " ".join(best_letters(session.match)[:moves]) + then


def campaign_won():
    for road in campaign():
        session = quest_session(road.name, 1, rival="exact")
        play(session, best_letters(session.match))
    return session, "enter"


# A scene gives a session and the keys to press. "…" waits for training.
SCENES = {
    "opening": lambda: (new_session(), ""),
    "game": lambda: (new_session(), "a a"),
    "risk": lambda: (new_session(seed=4821), "a a right"),
    "doomed": lambda: (new_session(seed=4821), "a a i"),
    "ending": lambda: (new_session(), "a a s i i"),
    "death": lambda: (new_session(seed=4821), "a a i enter"),
    "warning": lambda: (new_session("warn"), "i"),
    "road": lambda: (new_session(rules=ROAD, agent="exact"), "s a"),
    "target": lambda: (new_session(rules=Rules(target=100), agent="exact"), "a"),
    "rich": lambda: (new_session(rules=Rules(gold=123_456_789_012), agent="exact"), "i"),
    "menu": lambda: (new_session(), "m"),
    "past-days": lambda: (with_a_past(), "m down enter down enter"),
    "help": lambda: (new_session(), "question_mark"),
    "daily": lambda: todays_best(0),
    "quest": lambda: todays_best(2),
    "decided": lambda: (quest_session(TODAY), "i"),
    "quest-lost": lambda: (quest_session(TODAY), "i enter"),
    "quest-won": todays_best,
    "long-quest": lambda: (quest_session("wizard-tower", 5, rival="exact"), ""),
    "campaign": lambda: (with_a_past(), "m down down enter"),
    "campaign-won": campaign_won,
    "look-ahead": lambda: (new_session(), "a e"),
    "analysis": lambda: todays_best(1, " i s i a r"),
    "retry": lambda: (new_session(), "a a s i i r enter a"),
    "practice": lambda: (new_session(), "x i"),
    "practice-done": lambda: (new_session(), "x" + " s enter" * 10),
    "stats": lambda: (with_a_past(), "t"),
    **LAB_SCENES,
}


@asynccontextmanager
async def staged(name, size):
    with patch("rpg_tui.game.clock.now", lambda: NOON):
        session, keys = SCENES[name]()
        async with playing(session, size, paints=True) as player:
            *before_waits, last = keys.split("…")
            for part in before_waits:
                await player.press(part)
                await until(lambda: not player.app.bench.worker.is_running)
                player.app.screen.redraw()
            await player.press(last)
            await player.pilot.pause(0.02)  # charts are drawn a frame after their size is known
            yield player
