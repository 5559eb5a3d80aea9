import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT

from rpg_tui.cli import main
from rpg_tui.game.rules import CLASSIC
from rpg_tui.game.rules_file import parse_rules

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), flags=re.S)


def run_as_written(cli, commands):
    """Screen commands pass if all that they lack is a terminal. Long sweeps are cut short."""
    shutil.copytree(ROOT / "rules", "rules")
    shutil.copytree(ROOT / "examples", "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command in commands:
        verb = [*shlex.split(command, comments=True), "play"][1]
        verb = "play" if verb.startswith("--") else verb
        command += " --episodes 200 --runs 2" if verb == "sweep" else ""
        if re.search("[|>*]|--plain", command):  # only these need a shell, and a process of their own
            environment = os.environ | {"PATH": path}
            done = subprocess.run(
                command, shell=True, env=environment, input="", capture_output=True, text=True
            )
        else:
            done = cli.run(*shlex.split(command, comments=True)[1:])
        if verb in ("play", "watch", "lab", "daily", "quest") and "--plain" not in command:
            assert "needs a terminal" in done.stderr, command
        else:
            assert (done.returncode, done.stderr) == (0, ""), command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_pages_examples_commands_and_links(cli, page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    run_as_written(cli, [line for line in lines if line.startswith("rpg-tui")])
    for link in re.findall(r'(?:\]\(|src=")([^)#"]+)', page.read_text(encoding="utf-8")):
        assert (page.parent / link).exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_headings_that_exist(page):
    for name, anchor in re.findall(r"\]\(([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8")):
        text = (page.parent / name if name else page).read_text(encoding="utf-8")
        headings = re.findall(r"(?m)^#+ (.*)", text.lower())
        assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_the_examples_in_help(cli):
    lines = [
        line.strip()
        for command in (main.cli, *main.cli.commands.values())
        for line in command.epilog.splitlines()
    ]
    traces = next(block for block in blocks(ROOT / "docs/file-formats.md", "text") if "Round(1)" in block)
    Path("games.txt").write_text(traces)
    run_as_written(cli, [line for line in lines if line.startswith("rpg-tui")])


def test_the_documented_rules_are_the_classic_ones():
    assert parse_rules(blocks(ROOT / "docs/rules.md", "toml")[0]) == CLASSIC


def test_ci_runs_the_readmes_test_command():
    assert blocks(ROOT / "README.md", "sh")[1].strip() in (ROOT / ".ci/run").read_text()
