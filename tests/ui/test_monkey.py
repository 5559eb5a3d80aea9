"""Random keys, clicks and resizes, in bursts, with auto-play and training running."""

import os
import random

import pytest
from helpers import ROAD, playing
from textual import events

from rpg_tui.game.game import Game
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.play.kinds import Quest, Retry
from rpg_tui.play.match import Match
from rpg_tui.storage.history import History

KEYS = [
    *"aaaiisssunpgvhdccbfrtxlmmeewk123456",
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
)
OPENINGS += ("e right right", "l e", "ctrl+p")


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", len(OPENINGS)))))
async def test_no_crash_no_move_twice_and_no_game_lost(seed, monkeypatch):
    rng, finished, move = random.Random(seed), [], Match._move

    def watched_move(match, action, agent):
        before = match.game
        move(match, action, agent)
        assert match.game == before.play(action)
        is_kept = isinstance(match.kind, Quest) or (
            None in match.movers and not isinstance(match.kind, Retry)
        )
        if match.game.is_over and is_kept:
            finished.append(match.game)

    monkeypatch.setattr(Match, "_move", watched_move)
    monkeypatch.setattr("rpg_tui.ui.app.RpgApp.action_quit", lambda app: None)  # a click can land on Quit
    async with playing(rules=(CLASSIC, ROAD, Rules(9, 3, target=40))[seed % 3]) as player:
        app, pilot = player.app, player.pilot
        await player.press("s s s s s n b p plus plus plus " + OPENINGS[seed % len(OPENINGS)])
        for _ in range(60):
            chance = rng.random()
            if chance < 0.12:
                await pilot.resize_terminal(*rng.choice(SIZES))
            elif chance < 0.3:
                await pilot.click(offset=(rng.randrange(app.size.width), rng.randrange(app.size.height)))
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
            await pilot.pause()  # the last keys are still on their way
        assert app.is_running
    assert finished and [record.game for record in History().records() if not record.given_up] == finished
