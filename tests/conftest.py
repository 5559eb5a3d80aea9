import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from hypothesis import settings

from rpg_tui.cli import main

os.environ["TEXTUAL_ANIMATIONS"] = "none"  # Textual reads this on import
os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"
os.environ["TERM"] = "xterm"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does; numpy reads it on import
# Without bytecode, every process that a test starts would compile the package again.
for name in ("NO_COLOR", "TEXTUAL_THEME", "PYTHONDONTWRITEBYTECODE"):
    os.environ.pop(name, None)

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own working folder and its own player."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RPG_TUI_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


class CommandLine:
    def run(self, *args, stdin=""):
        """In this process, which saves starting Python, unless the command reads its standard input."""
        if stdin or "-" in args:
            return self.process(*args, stdin=stdin)
        with CliRunner().isolation() as (out, err, _):
            try:
                status = main.run([str(arg) for arg in args])
            except SystemExit as leaving:
                status = leaving.code
            sys.stdout.flush()
            sys.stderr.flush()
            return subprocess.CompletedProcess(args, status, out.getvalue().decode(), err.getvalue().decode())

    def process(self, *args, stdin=""):
        """For what only a process of its own can show."""
        command = [sys.executable, "-m", "rpg_tui", *map(str, args)]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=120)

    def text(self, *args, stdin=""):
        done = self.run(*args, stdin=stdin)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def lines(self, *args, stdin=""):
        return [json.loads(line) for line in self.text(*args, "--json", stdin=stdin).splitlines()]

    def json(self, *args, stdin=""):
        (only,) = self.lines(*args, stdin=stdin)
        return only

    def error(self, *args, stdin=""):
        done = self.run(*args, stdin=stdin)
        assert (done.returncode, done.stdout) == (2, "")
        assert 1 <= len(done.stderr.splitlines()) <= 2
        return done.stderr


@pytest.fixture
def cli():
    return CommandLine()
