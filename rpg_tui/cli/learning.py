"""`train` and `check`."""

import os
import random
import sys
import time
from collections.abc import Iterator
from contextlib import closing, redirect_stdout
from functools import partial
from typing import Any

import click
import numpy as np

from rpg_tui.cli.agents import print_score, train_network
from rpg_tui.cli.choices import chosen_rules
from rpg_tui.cli.options import Given, flag, setting
from rpg_tui.cli.output import print_json, print_table, progress_bar
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game import words
from rpg_tui.game.disk import require_writable
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import Rules
from rpg_tui.lab.processes import run_apart
from rpg_tui.learning.catalog import describe_training, method_named
from rpg_tui.learning.checker import Finding, check
from rpg_tui.learning.settings import HAS_DEFAULT_TRAINING, TEXTBOOK_ONLY, Settings
from rpg_tui.learning.training import new_trainer
from rpg_tui.storage import catalog
from rpg_tui.storage.agent_file import write_agent

SCORING_SECONDS = 30  # a learner that trains for longer is left without a score


def train_agent(
    given: Given,
    method: str,
    episodes: int | None,
    roads: str | None,
    out: str,
    as_json: bool,
    **options: Any,
) -> None:
    method = method_named(method)
    if method == "net":
        if any(options.values()):
            raise InputError("--method net takes only --roads, --episodes, --seed, --out and --json.")
        train_network(given, roads, episodes, out, as_json)
        return
    if roads is not None:
        raise InputError("--roads goes with --method net. The other methods learn one game: use --road.")
    for name in TEXTBOOK_ONLY:
        if options[name] is None:
            del options[name]
        elif options["textbook"] or method not in HAS_DEFAULT_TRAINING:
            options[name] = setting(name, options[name], f"{flag(name)} takes a number")
        else:
            raise InputError(f"{flag(name)} is a setting of textbook training: add --textbook.")
    settings = Settings(method, episodes=episodes, seed=given.seed or 0, **options)
    rules = chosen_rules(given)
    require_writable(out)
    catalog.writer_for(out, write_agent, rules)
    with redirect_stdout(sys.stderr), progress_bar("Training") as progress:  # a learner may print
        trainer = new_trainer(rules, settings)
        began = time.perf_counter()
        trainer.run(trainer.goal, progress)
        seconds = time.perf_counter() - began
        agent = trainer.snapshot()
    episodes = trainer.episodes
    steps = trainer.steps
    del trainer  # on large rules its tables take far more memory than the agent
    catalog.save(agent, out)
    if not as_json:
        played = f"{words.counted(episodes, 'episode')} ({words.counted(steps, 'move')})"
        click.echo(f"Trained {played} in {seconds:.2f} s and saved {click.format_filename(out)}")
        click.echo(f"Training: {describe_training(settings)}\n")
    print_score(Score(agent), as_json, episodes=episodes, steps=steps, seconds=seconds)


def check_files(given: Given, files: tuple[str, ...], against: str | None, as_json: bool) -> int:
    rules = chosen_rules(given)
    solve(rules)  # rules past a limit are refused once, here
    mark = partial(_marked, rules, against)
    jobs = [(Settings(file, textbook=True, seed=given.seed or 0), mark) for file in files]
    findings: dict[object, Finding] = {}
    with progress_bar("Checking") as progress, closing(run_apart(jobs)) as results:
        for settings, result in results:
            if not isinstance(result, InputError):
                findings[settings.method] = result
            elif settings.method not in findings or findings[settings.method].ok:  # the first fault stands
                findings[settings.method] = Finding(False, [], str(result))
            progress(len(findings), len(files))
    rows = []
    remarks = ""
    for file in files:
        ok, matches, sentence, value = findings[file]
        if as_json:
            problem = None if ok else sentence
            print_json({"file": file, "ok": ok, "matches": matches, "problem": problem, "value": value})
        name = click.format_filename(file)
        score = "–" if value is None else words.amount(rules, value)
        rows.append((name, "passes" if ok else "at fault", ", ".join(matches) or "–", score))
        if not (ok and matches):
            remarks += f"\n{name}\n{click.wrap_text(sentence, initial_indent='  ', subsequent_indent='  ')}\n"
    if not as_json:
        print_table(("file", "result", "rule", ">exact score"), rows)
        click.echo(remarks, nl=False)
    return 0 if all(finding.ok for finding in findings.values()) else 1


def _marked(rules: Rules, against: str | None, settings: Settings) -> Iterator[Finding]:
    """In a process of its own: the finding, and then the same with the score after textbook training."""
    sys.stdout = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115 - a class's prints would bury the rows
    random.seed(settings.seed)  # so that a learner which does not use self.rng gets the same mark each time
    np.random.seed(settings.seed % 2**32)
    finding = check(str(settings.method), against, rules, settings.seed)
    yield finding
    deadline = time.monotonic() + SCORING_SECONDS
    trainer = new_trainer(rules, settings)
    while trainer.episodes < trainer.goal:
        trainer.run(10)
        if time.monotonic() > deadline:
            return
    yield finding._replace(value=Score(trainer.snapshot()).value)
