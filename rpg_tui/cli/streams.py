"""Standard input and output, whatever the shell has made of them."""

import codecs
import io
import os
import sys

from rpg_tui.game.errors import InputError
from rpg_tui.learning.catalog import withhold_the_keyboard


def prepare_streams() -> None:
    """A closed stream becomes an empty one, and redirected output is UTF-8 on every system."""
    for name in ("stdin", "stdout", "stderr"):  # in this order, each takes its own descriptor
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")


def drop_output() -> None:
    """Python would otherwise fail again on what is left in the buffer as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def require_terminal() -> None:
    """Call it before opening a screen, which reads keys from standard input and draws on standard error."""
    if not all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise InputError(
            "This command needs a terminal. Without one, play with --plain, or use `rpg-tui simulate`."
        )
    if codecs.lookup(sys.stderr.encoding).name != "utf-8":
        setting = "PYTHONIOENCODING=utf-8" if "PYTHONIOENCODING" in os.environ else "LC_ALL=C.UTF-8"
        raise InputError(
            f"The screens need UTF-8, but this terminal's encoding is {sys.stderr.encoding}. "
            f"Switch the terminal to UTF-8 and set {setting}."
        )
    withhold_the_keyboard()
