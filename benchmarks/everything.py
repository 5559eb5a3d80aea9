"""Times every command and screen, as a user meets them: python benchmarks/everything.py (Linux)"""

import asyncio
import compileall
import gc
import os
import random
import select
import shlex
import shutil
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from statistics import median, quantiles

from rpg_tui import api
from rpg_tui.game import clock
from rpg_tui.game.roads import dated_draws, own_seed, road_rules
from rpg_tui.game.rules_file import format_rules
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.match import Venue
from rpg_tui.play.session import Session
from rpg_tui.storage.history import History
from rpg_tui.storage.keeper import Keeper
from rpg_tui.storage.record import Record, moves_text
from rpg_tui.ui.app import RpgApp

RPG_TUI = [sys.executable, "-m", "rpg_tui"]
LARGE = ["--health", "60", "--rounds", "20"]
GAMES = {  # options, health and rounds
    "classic": ([], 12, 5),
    "road 7": (["--road", "7"], 12, 5),
    "45 × 15": (["--health", "45", "--rounds", "15"], 45, 15),
    "60 × 20": (LARGE, 60, 20),
}
SLOWEST_DAY = "2034-02-09"  # of 2027 to 2036, as benchmarks/quests.py finds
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
    "import a.csv --out b.npz",
    "simulate --agent a.npz --games 10000 > games.txt",
    "review games.txt --json",
    "review games.txt",
    "sweep",
    "history",
    "stats",
)
ESCAPE = "\x1b[27u"
SCREENS = (  # the key, a text that shows once the screen is up, and the keys that lead back
    ("menu", "m", "Campaign", "m"),
    ("help", "?", "Rules", "?"),
    ("analysis", "r", "Final gold", ""),
    ("retry", "\r", "not stored", ""),
    ("stats", "t", "newest first", "t"),
    ("practice", "x", "What is the best", ESCAPE),
    ("lab", "l", "Optimism", ""),
    ("map", "m", "Round 1,", ""),
    ("episode", "e", "‖ Paused", ESCAPE),
    ("solver", "s", "backward induction", ""),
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
            assert select.select([self.master], [], [], 300)[0], f"never saw {text!r}"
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

    def peak_megabytes(self):
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024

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

    print(f"Commands: {', '.join(GAMES)}; medians of 3 on the first two")
    columns = [
        [
            median(timed(command, health, rules) for _ in range(3 if health == 12 else 1))
            for command in COMMANDS
        ]
        for rules, health, _ in GAMES.values()
    ]
    for command, *times in zip(COMMANDS, *columns, strict=True):
        row(command, *times)


def other_commands():
    """Those that do not depend on the rules."""
    for number in range(30):
        shutil.copy(Path(api.__file__).parent / "learning/methods/q.py", f"{number}.py")
    for command in (
        "check *.py --against q",
        "advise 1 12 0 --agent net --road 2027-01-15",
        "evaluate net --roads 1..200",
        "evaluate net --roads 2027-01-01..2027-12-31",
        "daily --plain < /dev/null",
    ):
        began = time.perf_counter()
        subprocess.run(f"{shlex.join(RPG_TUI)} {command} > /dev/null", shell=True, check=True)
        row(command, time.perf_counter() - began)


def first_frame(command, text):
    with opened(command) as terminal:
        return terminal.wait_for(text)


def first_frames(only=None):
    apps = {
        "a bare Textual app with numpy": ([sys.executable, "-c", BARE_APP], "bare frame"),
        "the classic game": (RPG_TUI, "AI advice"),
        "today's quest": ([*RPG_TUI, "daily"], "You earn"),
        "the slowest day of ten years": ([*RPG_TUI, "quest", "--road", SLOWEST_DAY], "You earn"),
        "the longest quest": ([*RPG_TUI, "quest", "--road", "the-long-road"], "You earn"),
        "65 × 21, progress": ([*RPG_TUI, "--health", "65", "--rounds", "21"], "Solving"),
        "65 × 21, the game": ([*RPG_TUI, "--health", "65", "--rounds", "21"], "AI advice"),
    }
    apps = dict(list(apps.items())[:only])
    rounds = [[first_frame(*app) for app in apps.values()] for _ in range(11)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    for name, seconds in zip(apps, times, strict=True):
        row(f"first frame of {name} ({seconds / times[0]:.2f}× bare)", seconds)


def screens():
    def times(rules, _health, rounds):
        with opened([*RPG_TUI, "--agent", "exact", *rules]) as terminal:
            terminal.wait_for("expected final")
            terminal.press("s" * rounds, "Got home")
            for _, key, shows, back in SCREENS:
                terminal.rest(0.7)
                yield terminal.press(key, shows)
                terminal.rest(0.3)
                terminal.press(back, "")

    print(f"Opening a screen for the first time: {', '.join(GAMES)}")
    for (name, *_), *each in zip(SCREENS, *(list(times(*game)) for game in GAMES.values()), strict=True):
        row(name, *each)


def learning():
    for name, (rules, *_) in list(GAMES.items())[:2]:  # the others are too large to learn this way
        with opened([*RPG_TUI, "--learn", "q", *rules]) as terminal:
            shown = terminal.wait_for("AI advice")
            row(
                f"from the first frame to a blank advisor's values, {name}",
                terminal.wait_for("exact score") - shown,
            )
    with opened([*RPG_TUI, "lab", *LARGE]) as terminal:
        terminal.wait_for("Optimism")
        row("experiment 1 at 60 × 20, on screen", terminal.press("1f", "Monte Carlo?"))
        row("  and concluded", terminal.wait_for("After "))
        print(f"  at a peak of {terminal.peak_megabytes():.0f} MB")


def key_times(terminal, press):
    """Pauses are uneven, or the keys would fall into step with paced training."""
    times, rng = [], random.Random(0)
    for number in range(100):
        times.append(press(terminal, number))
        terminal.rest(rng.uniform(0.1, 0.4))
    return median(times), quantiles(times, n=10)[-1]


def keys():
    def move(terminal, number):
        return terminal.press(*(("s", "Round 2 of") if number % 2 == 0 else ("u", "Round 1 of")))

    def lab_key(terminal, number):
        return terminal.press(*(("\x1b[C", "[textbook]") if number % 2 == 0 else ("\x1b[D", "[Q-learning]")))

    endless = "\x1b[D" * 3 + "\x1b[B" + "\x1b[C" * 3  # turns the episodes dial down to 100M
    cases = (
        ("a move, idle", [], "", move),
        ("a move, learning", [], "b", move),
        ("a move at 60 × 20, idle", [*LARGE, "--agent", "exact"], "", move),
        ("a move, learning at full speed", [], "bf", move),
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

    session = Session(Keeper(), Venue(api.CLASSIC), Advisor(api.CLASSIC), seed=0)
    async with RpgApp(session.keeper, lambda: session).run_test() as pilot:
        session.toggle_auto()
        for goal in (games // 10, games // 2, games):
            while session.auto.tally.games < goal:
                for _ in range(7):  # seven steps a frame, which shows every stage of a game in turn
                    session.step()
                pilot.app.screen.redraw()
                await asyncio.sleep(0.005)
            print(f"  memory after {goal:,} auto-played games: {megabytes():.0f} MB", flush=True)


def long_history():
    def record(token, game, finished):
        return Record(token, finished, format_rules(game.rules), game.seed, moves_text(game), "q", False)

    def daily(days_ago):
        then = clock.now() - timedelta(days_ago)
        road = str(then.date())
        rules = road_rules(next(dated_draws(then.date())), target=100)  # picking the real ones takes minutes
        game = api.load("random", rules).play(own_seed(road))
        played = record(road, game, then)._replace(road=road, day=then.date(), stars=0, share_lost=0.5)
        return played._replace(rival="net", rival_moves=played.moves, duel="drawn")

    def open_screens():
        first_frames(only=3)
        with opened(RPG_TUI) as terminal:
            terminal.wait_for("expected final")
            for name, key, shows, back in SCREENS:
                if name in ("menu", "stats", "practice"):
                    terminal.rest(0.7)
                    row(f"open {name}", terminal.press(key, shows))
                    terminal.press(back, "")

    History().store(*map(daily, range(3653, 0, -1)))
    print("With ten years of dailies")
    open_screens()
    games = map(api.load("random").play, range(10_000))
    History().store(*(record(str(game.seed), game, clock.now()) for game in games))
    print("With 10,000 classic games as well")
    open_screens()


PARTS = (commands, other_commands, first_frames, screens, learning, keys, idling, memory, long_history)

if __name__ == "__main__":
    compileall.compile_dir(Path(api.__file__).parent, quiet=1)  # as installing does
    os.environ["TERM"] = "xterm-256color"
    for part in PARTS:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as folder:
                os.chdir(folder)
                os.environ["RPG_TUI_HOME"] = folder
                asyncio.run(part()) if part is memory else part()
