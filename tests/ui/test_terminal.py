"""The program in a real pseudo-terminal."""

import os
import re
import select
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pyte
import pytest
from helpers import OWN_LEARNER, SEED, TRACE, game_of, wait_for

from rpg_tui.storage.history import History

termios = pytest.importorskip("termios")
GAME = ("-m", "rpg_tui", "--seed", str(SEED))


class Terminal:
    def __init__(self, arguments, environment, controlling):
        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, (24, 80))
        self.modes = termios.tcgetattr(self.slave)
        self.output, self._screen = b"", pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        unset = ("TEXTUAL_ANIMATIONS", "COLUMNS", "LINES", "COLORTERM")
        inherited = {name: value for name, value in os.environ.items() if name not in unset}
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment,
            preexec_fn=(lambda: os.login_tty(0)) if controlling else os.setsid,
        )

    def read(self):
        while select.select([self.master], [], [], 0)[0]:
            data = os.read(self.master, 65536)
            self.output += data
            self._stream.feed(data)
        return "\n".join(self._screen.display)

    def type(self, keys, then_see=""):
        os.write(self.master, keys.encode(errors="surrogateescape"))
        wait_for(lambda: then_see in self.read() or self.process.poll() is not None)
        assert then_see in self.read()

    def status(self):
        wait_for(lambda: self.read() and self.process.poll() is not None)
        self.read()
        return self.process.returncode

    def assert_restored(self):
        assert termios.tcgetattr(self.slave) == self.modes
        for mode, normal, changed in ((1049, "l", "h"), (1000, "l", "h"), (1003, "l", "h"), (25, "h", "l")):
            assert self.output.rfind(f"[?{mode}{normal}".encode()) > self.output.rfind(
                f"[?{mode}{changed}".encode()
            )

    def anything_left(self):
        try:
            self.process.poll()
            os.killpg(self.process.pid, 0)
        except ProcessLookupError:
            return False
        return True


@contextmanager
def terminal(*arguments, shows="AI advice", controlling=True, **environment):
    opened = Terminal(arguments, environment, controlling)
    try:
        opened.type("", shows)
        yield opened
    finally:
        with suppress(ProcessLookupError):
            os.killpg(opened.process.pid, signal.SIGKILL)
        opened.process.wait()
        for descriptor in (opened.master, opened.slave):
            with suppress(OSError):
                os.close(descriptor)


def test_a_burst_of_keys_is_played_in_full_before_quitting():
    with terminal(*GAME) as screen:
        screen.type("Aａsiｉqnlq")
        assert screen.status() == 0
        screen.assert_restored()
    assert [record.game for record in History().records()] == [game_of("aasii")]


@pytest.mark.parametrize("way", ["q", "\x03", signal.SIGTERM])
@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("bfp", "The AI plays"),
        ("lf1", "learns sooner"),
        ("m", "Campaign"),
        ("e", "Final gold"),
        ("?", "Rules"),
        ("t", "newest first"),
    ],
)
def test_leaving_from_any_screen_restores_the_terminal(way, keys, shown):
    with terminal(*GAME) as screen:
        screen.type(keys, shown)
        screen.type(way) if isinstance(way, str) else screen.process.send_signal(way)
        assert screen.status() == (0 if isinstance(way, str) else 143)
        screen.assert_restored()


@pytest.mark.parametrize("controlling", [True, False], ids=["with SIGHUP", "without SIGHUP"])
def test_closing_the_terminal_leaves_no_process(controlling):
    with terminal(*GAME, "--learn", "q", controlling=controlling) as screen:
        screen.type("p++++", "The AI plays")
        os.close(screen.master)
        wait_for(lambda: not screen.anything_left())


def test_nor_does_closing_it_during_an_animation():
    with terminal("-m", "rpg_tui", "quest", "--road", "7", shows="You earn") as screen:
        screen.type("sasii", "To share")
        os.close(screen.master)
        wait_for(lambda: not screen.anything_left())
    assert [record.stars for record in History().records()] == [3]


def test_a_crash_exits_non_zero_and_restores_the_terminal():
    sabotage = "import rpg_tui.play.free_game as m, rpg_tui.cli.main as c; m.FreeGame.undo = None; c.main()"
    with terminal("-c", sabotage) as screen:
        screen.type("u")
        assert screen.status() == 1
        screen.assert_restored()


@pytest.mark.parametrize(
    "environment",
    [
        {"NO_COLOR": "1"},
        {"TERM": "xterm", "TEXTUAL_COLOR_SYSTEM": "standard"},
        {"TEXTUAL_THEME": "ansi-dark"},
        {"TEXTUAL_THEME": "ansi-light"},
        {"LC_ALL": "C", "PYTHONUTF8": ""},
    ],
)
def test_plots_draw_with_few_colours_or_none(environment):
    with terminal(*GAME, "--advice", "off", **environment) as screen:
        screen.type("aasiir", "you got 67")
        screen.type("rt", "Cost per move")
        screen.type("tlf ", "Trained")
        wait_for(lambda: any("\u2801" <= character <= "\u28ff" for character in screen.read()))


@pytest.mark.parametrize(
    "sent",
    ["\udc82\udca0", "\x1b[?2048;2$y\x1b[48;24;80;0;0t\x1b[<35;10;10M"],
    ids=["bytes that are not UTF-8", "a mouse move with no pixels"],
)
def test_odd_input_does_no_harm(sent):
    with terminal(*GAME) as screen:
        screen.type(sent + "s", "Round 2 of 5")
        screen.type("q")
        assert screen.status() == 0


@pytest.mark.parametrize(
    ("sent", "shown"),
    [
        ("p\x1b[57413;129;43u", "brisk"),
        ("p\x1b[57412;129;45u", "slowest"),
        ("\x1b[47;2u", "Rules"),
        ("l\x1b[57401;129;50u", "fast decay"),
    ],
    ids=["keypad +", "keypad -", "shift+slash", "keypad 2"],
)
def test_keys_of_the_kitty_protocol(sent, shown):
    with terminal(*GAME) as screen:
        screen.type(sent, shown)


@pytest.mark.parametrize(
    "keys", ["\x1b[1089;5u", "lw\x03", "\x10\x03"], ids=["Cyrillic", "in a field", "in the palette"]
)
def test_ctrl_c_always_quits(keys):
    with terminal(*GAME) as screen:
        screen.type(keys)
        assert screen.status() == 0


def test_ctrl_z_suspends_and_the_game_goes_on():
    with terminal(*GAME) as screen:
        screen.type("a", "Round 2")
        screen.type("\x1a")
        wait_for(lambda: screen.read() and b"[?1049l" in screen.output)
        wait_for(
            lambda: (
                screen.process.send_signal(signal.SIGCONT)
                or (screen.read() and screen.output.count(b"[?1049h") > 1)
            )
        )
        screen.type("a", "Round 3")


@pytest.mark.parametrize(
    ("environment", "colour"),
    [
        ({"NO_COLOR": ""}, b"48;2;20;22;29"),
        ({"TEXTUAL_THEME": "rpg-light"}, b"48;2;251;249;243"),
        ({"TEXTUAL_THEME": "none"}, b"48;2;20;22;29"),
    ],
)
def test_the_environment_sets_the_colours(environment, colour):
    with terminal(*GAME, COLORTERM="truecolor", **environment) as screen:
        wait_for(lambda: screen.read() and colour in screen.output)


def test_a_terminal_that_is_not_utf_8_is_told_what_to_set():
    with terminal(*GAME, shows="need UTF-8", PYTHONIOENCODING="latin-1") as screen:
        assert (
            screen.status() == 2
            and b"PYTHONIOENCODING=utf-8" in screen.output
            and b"\\u2500" not in screen.output
        )


def test_the_daily_result_is_copied_and_printed_on_leaving():
    with terminal("-m", "rpg_tui", "daily", shows="You earn") as screen:
        screen.type("sssss", "To share")
        screen.type("q")
        assert screen.status() == 0 and b"\x1b]52;c;" in screen.output
        assert re.search(
            r"rpg-tui [\d-]{10} [★☆]{3} [●○·]+ (died|target)", screen.output.split(b"[?1049l")[-1].decode()
        )


def test_a_quest_that_is_killed_goes_on_from_the_same_round():
    with terminal("-m", "rpg_tui", "quest", shows="First Steps") as screen:
        screen.type("a", "Round 2")
        wait_for(History().records)
    with terminal("-m", "rpg_tui", "quest", shows="First Steps  Round 2") as screen:
        screen.type("ss", "To share")
    assert [(record.road, record.given_up) for record in History().records()] == [("first-steps", False)]


def test_alt_and_a_letter_is_escape_and_then_that_letter():
    with terminal(*GAME) as screen:
        screen.type("\x1bs", "More roads")
        screen.type("\x1ba", "Round 2 of 5")
        screen.type("\x1b[115;3uasii", "Got home")
    assert [record.game for record in History().records()] == [game_of("aasii")]


def test_games_that_a_lock_keeps_out_are_printed_on_leaving():
    History().store()
    with closing(sqlite3.connect(History().path, isolation_level=None)) as other, terminal(*GAME) as screen:
        other.execute("BEGIN EXCLUSIVE")
        screen.type("aasiit", "1 game")
        screen.type("", "has locked the history")
        screen.type("q")
        assert screen.status() == 0
        printed = screen.output.split(b"[?1049l")[-1].decode()
    assert "another program has locked it" in printed and TRACE in printed.replace("\r", "")


def write_a_learner_that_hangs():
    """It leaves its process number in the file `hanging`."""
    hang = "import os; open('pid', 'w').write(str(os.getpid())); os.rename('pid', 'hanging')"
    Path("mine.py").write_text(
        OWN_LEARNER.replace("state = next_state", f"{hang}\n            while True: pass")
    )


@pytest.mark.parametrize("keys", [" ", "e"])
def test_an_endless_loop_in_a_users_learner_does_not_stop_q(keys):
    write_a_learner_that_hangs()
    with terminal("-m", "rpg_tui", "lab", "--method", "mine.py", shows="mine.py") as screen:
        screen.type(keys)
        wait_for(lambda: screen.read() and Path("hanging").exists())
        screen.type("q")
        assert screen.status() == 0


def test_a_large_game_opens_and_one_past_the_limit_is_refused():
    with terminal("-m", "rpg_tui", "--health", "80", "--rounds", "30", shows="5 million") as screen:
        assert screen.status() == 2
    with terminal("-m", "rpg_tui", "--health", "60", "--rounds", "20", shows="Round 1 of 20") as screen:
        screen.type("s", "Round 2 of 20")


@pytest.mark.parametrize("way", ["\x03", signal.SIGTERM])
def test_an_interrupt_of_training_keeps_the_earlier_file(tmp_path, way):
    Path("kept").write_text("earlier")
    with terminal(
        "-m", "rpg_tui", "train", "--episodes", "99999999999", "--out", "kept", shows="%"
    ) as screen:
        screen.type(way) if isinstance(way, str) else screen.process.send_signal(way)
        assert screen.status() == (130 if isinstance(way, str) else 143)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept", "earlier")]


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs an idle worker")
@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (lambda screen: screen.type("\x03"), 130),
        (lambda screen: os.killpg(screen.process.pid, signal.SIGTERM), 143),
        (lambda screen: screen.process.kill(), -9),
        (lambda screen: os.kill(int(Path("hanging").read_text()), signal.SIGKILL), 2),
    ],
    ids=["ctrl+c", "timeout", "killed", "a worker killed"],
)
def test_a_sweep_that_is_stopped_ends_and_keeps_its_finished_runs(stop, status):
    """One run finishes, which leaves its worker idle, and one never does."""
    write_a_learner_that_hangs()
    Path("c.csv").write_text("earlier")
    command = "-m rpg_tui sweep --methods q,mine.py --runs 1 --episodes 100 --csv c.csv"
    with terminal(*command.split(), shows="50%") as screen:
        wait_for(Path("hanging").exists)
        stop(screen)
        assert screen.status() == status
        wait_for(lambda: not screen.anything_left())
        assert b"Traceback" not in screen.output and (b"Only 1 of 2" in screen.output) == (status > 0)
    assert (Path("c.csv").read_text(), len(Path("c-partial.csv").read_text().splitlines())) == ("earlier", 21)
