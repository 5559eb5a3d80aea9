"""Random keys, clicks and resizes, in bursts, with auto-play and training running."""

import os
import random

import pytest
from helpers import ROAD, playing
from textual import events

from rpg_tui.game.game import Game
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.storage.history import History
from rpg_tui.storage.keeper import Keeper
from rpg_tui.storage.record import Record

KEYS = [
    *"aaaiisssunpgvhdccbfrtxlmmeewky1234567",
    "A",
    "ａ",
    "question_mark",
    "plus",
    "minus",
    "ctrl+t",
    "tab",
    "ф",
    "home",
]
KEYS += ["space", "enter", "escape", "escape", "up", "down", "left", "right", "pageup", "end"] * 2
SIZES = [(80, 24), (80, 24), (160, 45), (100, 30), (60, 20), (30, 8), (1, 1)]


OPENINGS = (
    "",
    "l space",
    "t",
    "r enter",
    "x",
    "l 2 m",
    "c a",
    "c s s s s s",
    "m down enter",
    "m down down enter",
    "m down down down down enter enter",
    "m down down down down enter down enter",
    "d a",
)
OPENINGS += ("e right right", "l e", "ctrl+p")


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", len(OPENINGS)))))
async def test_no_crash_no_move_twice_and_no_game_lost(seed, monkeypatch):
    rng, finished, keep = random.Random(seed), {}, Keeper.keep

    def watched_keep(keeper, change):
        keep(keeper, change)
        if isinstance(change, Record):
            earlier = finished.get(change.token)
            assert earlier is None or change.game.moves[:-1] == earlier.moves
            finished[change.token] = change.game

    monkeypatch.setattr(Keeper, "keep", watched_keep)
    monkeypatch.setattr("rpg_tui.ui.app.RpgApp.action_quit", lambda app: None)  # a click can land on Quit
    async with playing(rules=(CLASSIC, ROAD, Rules(9, 3, target=40))[seed % 3], paints=True) as player:
        app, pilot = player.app, player.pilot
        await player.press("s s s s s n b p plus plus plus " + OPENINGS[seed % len(OPENINGS)])
        for _ in range(40):
            chance = rng.random()
            if chance < 0.12:
                player.resize(*rng.choice(SIZES))
                await pilot.pause(0.02)
            elif chance < 0.3:
                await player.click(rng.randrange(app.size.width), rng.randrange(app.size.height))
            else:
                for key in rng.choices(KEYS, k=rng.randint(1, 8)):
                    app.post_message(events.Key(key, key if len(key) == 1 else None))
                await pilot.pause(0.01)
            game = player.match.game
            replayed = Game(game.rules, game.seed)
            for each in game.moves:
                replayed = replayed.play(each.action)
            assert (replayed, len(player.match.turns)) == (game, len(game.moves))
        for _ in range(5):
            await pilot.pause(0.01)  # the last keys are still on their way
        assert app.is_running
    assert finished and {record.token: record.game for record in History().records()} == finished
