import json
import os
import subprocess
import sys

import pytest
from hypothesis import settings

os.environ["TEXTUAL_ANIMATIONS"] = "none"  # Textual reads this on import
for name in ("NO_COLOR", "TEXTUAL_THEME"):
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
