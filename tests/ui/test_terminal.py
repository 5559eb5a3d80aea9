"""The program in a real pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pyte
import pytest
from helpers import SEED, game_of, wait_for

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
        os.write(self.master, keys.encode())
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
def terminal(*arguments, shows="Advisor", controlling=True, **environment):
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
    ("keys", "shown"), [("bfp", "Auto-play"), ("lf1", "medians"), ("?", "Rules"), ("t", "Your record")]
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
        screen.type("p++++", "Auto-play")
        os.close(screen.master)
        wait_for(lambda: not screen.anything_left())


def test_a_crash_exits_non_zero_and_restores_the_terminal():
    sabotage = "import rpg_tui.play.match as m, rpg_tui.cli.main as c; m.Match.undo = None; c.main()"
    with terminal("-c", sabotage) as screen:
        screen.type("u")
        assert screen.status() == 1
        screen.assert_restored()


@pytest.mark.parametrize(
    "environment", [{"NO_COLOR": "1"}, {"TERM": "xterm", "TEXTUAL_COLOR_SYSTEM": "standard"}]
)
def test_plots_draw_with_few_colours_or_none(environment):
    with terminal(*GAME, "--advice", "off", **environment) as screen:
        screen.type("aasiir", "you got 67")
        screen.type("rt", "Lost per decision")
        screen.type("tlf ", "Trained")
        wait_for(lambda: any("\u2801" <= character <= "\u28ff" for character in screen.read()))


@pytest.mark.parametrize("command", ["sweep --runs 999 --csv", "train --episodes 99999999999 --out"])
@pytest.mark.parametrize("way", ["\x03", signal.SIGTERM])
def test_an_interrupt_stops_every_worker_and_keeps_the_earlier_file(tmp_path, command, way):
    Path("kept").write_text("earlier")
    with terminal("-m", "rpg_tui", *command.split(), "kept", shows="%") as screen:
        screen.type(way) if isinstance(way, str) else screen.process.send_signal(way)
        assert screen.status() == (130 if isinstance(way, str) else 143)
        wait_for(lambda: not screen.anything_left())
        assert b"Traceback" not in screen.output
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept", "earlier")]
