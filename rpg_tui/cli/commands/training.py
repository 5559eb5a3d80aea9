"""Commands that train."""

from typing import Any

import click

from rpg_tui.cli.options import (
    FILE,
    METHOD_HELP,
    Command,
    Given,
    common_options,
    complete_method,
    examples,
    json_option,
)
from rpg_tui.game.errors import InputError
from rpg_tui.learning.catalog import method_named
from rpg_tui.learning.settings import (
    HAS_DEFAULT_TRAINING,
    ONE_OVER_N,
    TEXTBOOK_EPISODES,
    TEXTBOOK_ONLY,
    Settings,
)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def textbook_options(command: Command) -> Command:
    for name, (_, meaning) in reversed(TEXTBOOK_ONLY.items()):
        text = f"{meaning}.  [textbook: {getattr(Settings, name):g}]"
        command = click.option(_flag(name), metavar="X", help=text)(command)
    return command


def list_options(command: Command) -> Command:
    for name, (_, meaning) in reversed(TEXTBOOK_ONLY.items()):
        default = f"{getattr(Settings, name):g}"
        option = click.option(
            f"{_flag(name)}s", name, default=default, show_default=True, metavar="X,…", help=f"{meaning}."
        )
        command = option(command)
    return command


@click.command(
    epilog=examples(
        "train --method mc --out mine.npz",
        "train --textbook --decay 0.99 --initial-q 120 --out hopeful.npz",
        "train --method sarsa --alpha 1/n --out sarsa.npz",
    )
)
@common_options
@click.option(
    "--method", default="q", show_default=True, metavar="M", help=METHOD_HELP, shell_complete=complete_method
)
@click.option(
    "--episodes", type=int, metavar="N", help="How many.  [default: sized to the game; textbook: 30000]"
)
@click.option("--from-start", is_flag=True, help="Start every episode in round 1, not anywhere in the game.")
@click.option(
    "--textbook", is_flag=True, help="One ε-greedy game at a time. Only q and mc have another kind."
)
@textbook_options
@click.option(
    "--out",
    type=FILE,
    required=True,
    metavar="FILE",
    help="The agent file (.npz); .npy and .csv export instead.",
)
@json_option
def train(given: Given, out: str, as_json: bool, **chosen: Any) -> None:
    """Train an agent from sampled play, save it and score it."""
    from rpg_tui.cli.actions.training import train_agent

    chosen = {name: value for name, value in chosen.items() if value is not None}
    chosen["method"] = method_named(chosen["method"])
    for name in [name for name in TEXTBOOK_ONLY if name in chosen]:
        if not chosen["textbook"] and chosen["method"] in HAS_DEFAULT_TRAINING:
            raise InputError(f"{_flag(name)} is a setting of textbook training: add --textbook.")
        chosen[name] = _setting(name, chosen[name], f"{_flag(name)} takes a number")
    train_agent(given, Settings(seed=given.seed or 0, **chosen), out, as_json)


@click.command(
    epilog=examples(
        "sweep --methods q,sarsa --decays 0.99,0.9999",
        "sweep --decays 0.99 --initial-qs 0,120 --runs 21 --csv curves.csv --plot curves.png",
    )
)
@common_options
@click.option(
    "--methods",
    default="q,mc",
    show_default=True,
    metavar="M,…",
    help=METHOD_HELP,
    shell_complete=complete_method,
)
@list_options
@click.option("--runs", type=int, default=5, show_default=True, metavar="N", help="Seeds for each setting.")
@click.option(
    "--episodes", type=int, default=TEXTBOOK_EPISODES, show_default=True, metavar="N", help="In a run."
)
@click.option("--csv", "csv_path", type=FILE, metavar="FILE", help="Write every run's curve to this file.")
@click.option("--plot", type=FILE, metavar="FILE", help="Draw the curves as .png or .svg; needs matplotlib.")
@json_option
def sweep(
    given: Given,
    methods: str,
    runs: int,
    episodes: int,
    csv_path: str | None,
    plot: str | None,
    as_json: bool,
    **lists: str,
) -> None:
    """Compare textbook settings over several seeds.

    Every combination of the comma-separated values is run, on all cores.
    """
    from rpg_tui.cli.actions.sweeps import run_sweep

    choices: dict[str, list[Any]] = {"method": [method_named(item) for item in _items(methods)]}
    for name in TEXTBOOK_ONLY:
        rule = f"{_flag(name)}s takes numbers with commas between them"
        choices[name] = [_setting(name, item, rule) for item in _items(lists[name])]
    choices = {name: list(dict.fromkeys(values)) for name, values in choices.items()}
    base = Settings(textbook=True, episodes=episodes, seed=given.seed or 0)
    run_sweep(given, base, choices, runs, csv_path, plot, as_json)


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.strip(", ").split(",")]


def _setting(name: str, text: str, rule: str) -> float | str:
    if name == "alpha" and text.replace(" ", "").lower() == ONE_OVER_N:
        return ONE_OVER_N
    try:
        return float(text)
    except ValueError:
        raise InputError(f"{rule}{', or 1/n' * (name == 'alpha')}, not {text!r}.") from None
