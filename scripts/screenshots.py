"""Regenerates docs/images from the real app.

python scripts/screenshots.py            the pictures that the docs use
python scripts/screenshots.py FOLDER     every screen, at both sizes and in both themes
"""

import asyncio
import os
import random
import re
import sys
import tempfile
from pathlib import Path

os.environ["TEXTUAL_ANIMATIONS"] = "none"
os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"

from rpg_tui.game.rules import ACTIONS, CLASSIC
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.session import Session
from rpg_tui.storage.history import History
from rpg_tui.ui.app import RpgApp

SEED = 4823
TRAINED = "trained"  # in a list of keys: wait until training ends
SCENES = {
    "game": "a a",
    "ending": "a a s i i",
    "death": "a a a a i",
    "warning": "v i",
    "challenge": "c a s",
    "duel": "c a a a i i",
    "watch": "g g p minus",
    "learning": "b f trained a",
    "review": "a a s i i r",
    "practice": "x a",
    "stats": "t",
    "help": "question_mark",
    "lab": "l f 2 trained",
    "runs": "l f space trained right up space trained",
    "map": "l f space trained m down right right",
    "tries": "l f space trained m n t",
    "episode": "l f space trained e e e",
    "save": "l w",
}
IN_DOCS = ("game", "duel", "review", "stats", "lab", "map")


def with_sample_games(history, games=60):
    """Games by a scripted player who improves, so that the stats have something to show."""
    session = Session(Advisor(CLASSIC), history, seed=1, level="off")
    rng, match = random.Random(1), session.match
    for played in range(games):
        while not match.game.is_over:
            careless = rng.random() < 0.5 * (1 - played / games)
            match.play(rng.choice(ACTIONS) if careless else session.advisor.agent.choose(match.game))
        session.new_game()
    return history


async def picture(keys, size=(80, 24), theme="rpg-dark", rules=CLASSIC):
    with tempfile.TemporaryDirectory() as home:
        history = History(Path(home))
        app = RpgApp(Session(Advisor(rules), with_sample_games(history) if keys == "t" else history, SEED))
        app.theme = theme
        async with app.run_test(size=size) as pilot:
            for key in keys.split():
                if key != TRAINED:
                    await pilot.press(key)
                    continue
                worker = app.lab.worker if len(app.screen_stack) > 1 else app.session.advisor.worker
                while worker.is_running:
                    await asyncio.sleep(0.05)
                await pilot.pause(0.4)
            await pilot.pause(0.1)
            # Without the web fonts, a picture loads nothing from elsewhere.
            svg = re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(), flags=re.S)
            return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)


async def main(folder=None):
    if folder is None:
        wanted = {
            Path(__file__).parent.parent / "docs/images" / f"{name}.svg": (SCENES[name],) for name in IN_DOCS
        }
    else:
        wanted = {
            Path(folder) / f"{name}-{size[0]}-{theme}.svg": (keys, size, f"rpg-{theme}")
            for name, keys in SCENES.items()
            for size in ((80, 24), (140, 40))
            for theme in ("dark", "light")
        }
    for path, scene in wanted.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(await picture(*scene), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
