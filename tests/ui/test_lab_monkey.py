"""Random keys, clicks and resizes on each of the lab's screens."""

import os
import random

import pytest
from helpers import ROAD, playing
from textual import events

from rpg_tui.game.rules import CLASSIC, Rules

KEYS = [*"eeefkvtbnmcsrx17", "space", "plus", "plus", "minus", "up", "down", "left", "right", "ctrl+t"]
SIZES = [(80, 24), (160, 45), (100, 36), (60, 20), (1, 1)]
GAMES = [CLASSIC, ROAD, Rules(9, 3, target=40), Rules(health=1), Rules(health=10, rounds=9, max_damage=2)]
OPENINGS = [("watch", "plus plus plus plus"), ("lab", "s"), ("lab", "7"), ("lab", "e"), ("map", "")]


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", len(OPENINGS)))))
async def test_no_crash(seed, monkeypatch):
    monkeypatch.setattr("rpg_tui.lab.generalising.EPISODES", 500)
    monkeypatch.setattr("rpg_tui.lab.generalising.SCORED_ROADS", 2)
    monkeypatch.setattr("rpg_tui.ui.app.RpgApp.action_quit", lambda app: None)  # a click can land on Quit
    rng = random.Random(seed)
    first, keys = OPENINGS[seed % len(OPENINGS)]
    async with playing(rules=rng.choice(GAMES), agent="exact", first=first, paints=True) as player:
        app = player.app
        await player.press(keys)
        for _ in range(20):
            chance = rng.random()
            if chance < 0.2:
                player.resize(*rng.choice(SIZES))
            elif chance < 0.4:
                await player.click(rng.randrange(app.size.width), rng.randrange(app.size.height))
            else:
                for key in rng.choices(KEYS, k=rng.randint(1, 6)):
                    app.post_message(events.Key(key, key if len(key) == 1 else None))
            await player.pilot.pause(0.01)
        await player.press("")
        assert app.is_running
