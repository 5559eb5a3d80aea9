"""Commands that train: train and sweep."""

import time
from contextlib import nullcontext
from typing import Any

import click

from rpg_tui.cli.options import Command, Given, common_options, examples, json_option
from rpg_tui.cli.output import progress_bar
from rpg_tui.game.disk import replacing
from rpg_tui.game.errors import InputError
from rpg_tui.learning.settings import METHODS, TEXTBOOK_EPISODES, TEXTBOOK_ONLY, Settings

MEANING = {
    "alpha": "Step size α",
    "gamma": "Discount γ",
    "epsilon": "Chance ε of a random move, at first",
    "decay": "Factor on ε after each episode",
    "initial_q": "Value of an untried move",
}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def textbook_options(command: Command) -> Command:
    for name in reversed(TEXTBOOK_ONLY):
        text = f"{MEANING[name]}.  [with --textbook: {getattr(Settings, name):g}]"
        command = click.option(flag(name), type=float, metavar="X", help=text)(command)
    return command


def list_options(command: Command) -> Command:
    for name in reversed(TEXTBOOK_ONLY):
        default, text = f"{getattr(Settings, name):g}", f"{MEANING[name]}."
        option = click.option(
            f"{flag(name)}s", name, default=default, show_default=True, metavar="X,…", help=text
        )
        command = option(command)
    return command


@click.command(
    epilog=examples(
        "train --method mc --out mine.npz",
        "train --textbook --decay 0.99 --initial-q 120 --out hopeful.npz",
    )
)
@common_options
@click.option(
    "--method", type=click.Choice(list(METHODS)), default="q", help="Q-learning (default) or Monte Carlo."
)
@click.option(
    "--episodes", type=int, metavar="N", help="How many.  [default: sized to the game; textbook: 30000]"
)
@click.option("--from-start", is_flag=True, help="Start every episode in round 1, not anywhere in the game.")
@click.option("--textbook", is_flag=True, help="One episode at a time, with constant α and ε-greedy moves.")
@textbook_options
@click.option(
    "--out",
    required=True,
    metavar="FILE",
    help="The agent file (.npz) to write; .npy and .csv export instead.",
)
@json_option
def train(given: Given, out: str, as_json: bool, **chosen: Any) -> None:
    """Train an agent from sampled play, save it and score it."""
    from rpg_tui.cli.scores import print_score
    from rpg_tui.exact.graph import graph_of
    from rpg_tui.exact.scoring import Score
    from rpg_tui.learning import training
    from rpg_tui.storage import catalog
    from rpg_tui.storage.agent_file import write_agent

    chosen = {name: value for name, value in chosen.items() if value is not None}
    for name in TEXTBOOK_ONLY:
        if name in chosen and not chosen["textbook"]:
            raise InputError(f"{flag(name)} is a setting of textbook training: add --textbook.")
    settings, rules = Settings(seed=given.seed or 0, **chosen), given.rules()
    with replacing(out) as file, progress_bar("Training") as progress:
        graph_of(rules)  # built before the clock starts, which times learning alone
        catalog.require_writable_as(out, rules)
        began = time.perf_counter()
        agent = training.train(rules, settings, progress)
        seconds = time.perf_counter() - began
        catalog.writer_for(out, write_agent)(agent, file)
    episodes = (agent.settings and agent.settings.episodes) or 0
    if not as_json:
        click.echo(
            f"Trained {episodes:,} episodes in {seconds:.2f} s and saved {click.format_filename(out)}\n"
        )
    print_score(Score(agent), as_json, episodes=episodes, seconds=seconds)


@click.command(
    epilog=examples(
        "sweep --methods q,mc --decays 0.99,0.9999",
        "sweep --decays 0.99 --initial-qs 0,120 --runs 21 --csv curves.csv",
    )
)
@common_options
@click.option("--methods", default="q,mc", show_default=True, metavar="M,…", help="q, mc or both.")
@list_options
@click.option("--runs", type=int, default=5, show_default=True, metavar="N", help="Seeds for each setting.")
@click.option(
    "--episodes", type=int, default=TEXTBOOK_EPISODES, show_default=True, metavar="N", help="In a run."
)
@click.option("--csv", "csv_path", metavar="FILE", help="Write every run's curve to this file.")
@json_option
def sweep(
    given: Given, methods: str, runs: int, episodes: int, csv_path: str | None, as_json: bool, **lists: str
) -> None:
    """Compare textbook settings over several seeds.

    Every combination of the comma-separated values is run, on all cores.
    """
    from rpg_tui.cli.sweep_report import print_results, write_curves
    from rpg_tui.lab import sweep as sweeps

    choices = {"method": _items(methods)} | {name: _numbers(name, lists[name]) for name in TEXTBOOK_ONLY}
    grid = sweeps.combinations(
        Settings(textbook=True, episodes=episodes, seed=given.seed or 0), choices, runs
    )
    rules = given.rules()
    with (
        nullcontext() if csv_path is None else replacing(csv_path) as file,
        progress_bar("Sweeping") as progress,
    ):
        results = sweeps.sweep(rules, grid, runs, progress)
        if file:
            write_curves(results, file)
    print_results(rules, results, as_json)


def _items(text: str) -> list[Any]:
    return list(dict.fromkeys(item.strip().lower() for item in text.strip(", ").split(",")))


def _numbers(name: str, text: str) -> list[Any]:
    try:
        return [float(item) for item in _items(text)]
    except ValueError:
        raise InputError(f"{flag(name)}s takes numbers with commas between them, not {text!r}.") from None
