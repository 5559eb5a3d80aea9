"""The lab in a real pseudo-terminal."""

from pathlib import Path

import pytest
from helpers import OWN_LEARNER
from ui.test_terminal import terminal

# The figure is begun only once the app has ended, so the save cannot win by being quick.
SAVE_LATE = """
import threading
from rpg_tui.lab import figures
save_map, ended = figures.save_map, threading.Event()
def late(*arguments):
    ended.wait()
    save_map(*arguments)
figures.save_map = late
from rpg_tui.cli.main import main
try:
    main()
finally:
    ended.set()
"""


def test_quitting_finishes_a_save_first():
    with terminal("-c", SAVE_LATE, "lab", "--agent", "exact", shows="[Map]") as screen:
        screen.type("w", "a figure of the map")
        screen.type("map.png\r", "Saving map.png")
        screen.type("q")
        assert screen.status() == 0
    assert Path("map.png").read_bytes().startswith(b"\x89PNG")
    assert not list(Path().glob(".*.part"))


def test_a_save_that_fails_after_quitting_says_so():
    Path("gone").mkdir()
    program = SAVE_LATE.replace("ended.wait()", "ended.wait(); import os; os.rmdir('gone')")
    with terminal("-c", program, "lab", "--agent", "exact", shows="[Map]") as screen:
        screen.type("w", "a figure of the map")
        screen.type("gone/map.png\r", "Saving gone/map.png")
        screen.type("q")
        screen.status()
        assert b"Error: Cannot write gone/map.png" in screen.output


def test_the_lab_sets_a_learners_parameter_and_shows_its_prints():
    source = OWN_LEARNER.replace("    def episode", "    lam = 0.8\n\n    def episode")
    Path("mine.py").write_text(source + '        print("lam is", self.lam)\n', encoding="utf-8")
    with terminal(
        "-m", "rpg_tui", "lab", "--method", "mine.py", "--set", "lam=0.25", shows="Check:"
    ) as screen:
        screen.type(" ", "lam is 0.25")
        screen.type("q")
        assert screen.status() == 0


@pytest.mark.parametrize(
    ("arguments", "refusal"),
    [("lab --set lam=1", "has no parameter lam"), ("watch --learn q --health 30 --rounds 10", "--agent q")],
)
def test_what_cannot_be_shown_is_refused(arguments, refusal):
    with terminal("-m", "rpg_tui", *arguments.split(), shows=refusal) as screen:
        assert screen.status() == 2
