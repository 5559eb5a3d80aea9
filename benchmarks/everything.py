"""Times every command and screen, as a user meets them: python benchmarks/everything.py (Linux)"""

import asyncio
import compileall
import gc
import os
import select
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from rpg_tui import api
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.session import Session
from rpg_tui.storage.history import History
from rpg_tui.storage.record import Record, Turn
from rpg_tui.ui.app import RpgApp

RPG_TUI = [sys.executable, "-m", "rpg_tui"]
LARGE = ["--health", "45", "--rounds", "15"]
BARE_APP = """
import numpy
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("bare frame")
Bare().run()
"""
COMMANDS = (
    "solve --help",
    "solve",
    "train --out a.npz",
    "train --textbook --out t.npz",
    "advise 1 {health} 0 --agent a.npz",
    "evaluate a.npz",
    "export a.npz --out a.csv",
    "simulate --agent a.npz --games 10000 > games.txt",
    "review games.txt --json",
    "review games.txt",
    "sweep",
    "stats",
)
SCREENS = (  # the key, a text that shows once the screen is up, and the keys that lead back
    ("help", "?", "Q-values", "?"),
    ("review", "r", "Retry round", "r"),
    ("stats", "t", "Your record", "t"),
    ("practice", "x", "What is the best", "\x1b"),
    ("lab", "l", "Experiments", ""),
    ("map", "m", "during the run", ""),
    ("episode", "e", "update 1 of", ""),
)


class Terminal:
    def __init__(self, command):
        self.master, slave = os.openpty()
        termios.tcsetwinsize(slave, (24, 80))
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, start_new_session=True
        )
        os.close(slave)

    def wait_for(self, text):
        seen = b""
        while text.encode() not in seen:
            assert select.select([self.master], [], [], 60)[0], f"never saw {text!r}"
            seen += os.read(self.master, 1 << 16)
        return time.perf_counter() - self.began

    def press(self, keys, shows):
        self.began = time.perf_counter()
        os.write(self.master, keys.encode())
        return self.wait_for(shows)

    def rest(self, seconds):
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            if select.select([self.master], [], [], left)[0]:
                os.read(self.master, 1 << 16)

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def opened(command):
    terminal = Terminal(command)
    try:
        yield terminal
    finally:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.master)


def row(name, *seconds):
    print(f"  {name:<52}" + "".join(f"{1000 * each:>10,.0f} ms" for each in seconds), flush=True)


def commands():
    def timed(command, health, rules):
        words, _, target = command.format(health=health).partition(" > ")
        with Path(target or os.devnull).open("wb") as output:
            began = time.perf_counter()
            subprocess.run([*RPG_TUI, *words.split(), *rules], stdout=output, check=True)
        return time.perf_counter() - began

    print("Commands, classic (median of 3) and 45 × 15")
    classic = [median(timed(command, 12, []) for _ in range(3)) for command in COMMANDS]
    for command, small in zip(COMMANDS, classic, strict=True):
        row(command, small, timed(command, 45, LARGE))


def first_frame(command, text):
    with opened(command) as terminal:
        return terminal.wait_for(text)


def first_frames():
    apps = (
        ([sys.executable, "-c", BARE_APP], "bare frame"),
        (RPG_TUI, "No roll can"),
        (RPG_TUI + LARGE, "learned"),
    )
    bare, classic, large = map(
        median, zip(*([first_frame(*app) for app in apps] for _ in range(11)), strict=True)
    )
    row("first frame of a bare Textual app with numpy", bare)
    row(f"first frame with advice ({classic / bare:.2f}× bare)", classic, large)


def screens():
    def times(rules, rounds):
        with opened([*RPG_TUI, "--agent", "exact", *rules]) as terminal:
            terminal.wait_for("expected final")
            terminal.press("s" * rounds, "Skill and luck")
            for _, key, shows, back in SCREENS:
                terminal.rest(0.7)
                yield terminal.press(key, shows)
                terminal.rest(0.3)
                terminal.press(back, "")

    for (name, *_), *each in zip(SCREENS, list(times([], 5)), list(times(LARGE, 15)), strict=True):
        row(f"open {name}", *each)


def key_times(terminal, press):
    times = []
    for number in range(40):
        times.append(press(terminal, number))
        terminal.rest(0.47)
    return median(times), quantiles(times, n=10)[-1]


def keys():
    def move(terminal, number):
        return terminal.press(*(("s", "Round 2 of") if number % 2 == 0 else ("u", "Round 1 of")))

    def lab_key(terminal, number):
        return terminal.press(*(("\x1b[C", "[textbook]") if number % 2 == 0 else ("\x1b[D", "[Q-learning]")))

    endless = "\x1b[D\x1b[D\x1b[B\x1b[C\x1b[C"  # turns the episodes dial down to 100M
    cases = (
        ("a move, idle", [], "", move),
        ("a move, learning", [], "b", move),
        ("a move at 45 × 15, idle", [*LARGE, "--agent", "exact"], "", move),
        ("a move at 45 × 15, learning at full speed", [*LARGE, "--agent", "exact"], "bf", move),
        ("a lab key, idle", [], "l", lab_key),
        ("a lab key, textbook training at full speed", [], f"l{endless}f ", lab_key),
    )
    print("Key to frame: median and 90th percentile")
    for name, options, setup, press in cases:
        with opened([*RPG_TUI, *options]) as terminal:
            terminal.wait_for("expected final")
            terminal.press(setup, "")
            terminal.rest(1)
            row(name, *key_times(terminal, press))


def idling():
    with opened(RPG_TUI) as terminal:
        terminal.wait_for("expected final")
        terminal.press("aa", "Round 3")
        terminal.rest(2)
        before = terminal.cpu_seconds()
        terminal.rest(10)
        row("processor time in 10 idle seconds", terminal.cpu_seconds() - before)


async def memory(games=10_000):
    def megabytes():
        gc.collect()
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

    session = Session(Advisor(api.CLASSIC), History(), seed=0)
    async with RpgApp(session).run_test() as pilot:
        session.match.toggle_auto()
        for goal in (games // 10, games // 2, games):
            while session.match.tally.games < goal:
                for _ in range(7):  # seven steps a frame, which shows every stage of a game in turn
                    session.step()
                pilot.app.screen.redraw()
                await asyncio.sleep(0.005)
            print(f"  memory after {goal:,} auto-played games: {megabytes():.0f} MB", flush=True)


def long_history():
    games = map(api.load("random").play, range(10_000))
    turns = (Turn(False, (api.Action.SAVE,)),)
    History().add(
        *(Record(g, turns * len(g.moves), "q", False, None, "2027-01-01T12:00:00+00:00") for g in games)
    )
    print("With 10,000 stored games")
    first_frames()
    with opened(RPG_TUI) as terminal:
        terminal.wait_for("expected final")
        terminal.rest(0.5)
        row("open stats", terminal.press("t", "Your record"))


PARTS = (commands, first_frames, screens, keys, idling, memory, long_history)

if __name__ == "__main__":
    compileall.compile_dir(Path(api.__file__).parent, quiet=1)  # as installing does
    os.environ["TERM"] = "xterm-256color"
    for part in PARTS:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as folder:
                os.chdir(folder)
                os.environ["RPG_TUI_HOME"] = folder
                asyncio.run(part()) if part is memory else part()
