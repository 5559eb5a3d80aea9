"""How a command is declared, the options that several share, and what a shell can complete them with."""

import os
from collections.abc import Callable, Iterable
from glob import escape, glob
from itertools import product
from pkgutil import resolve_name
from typing import Any, NamedTuple

import click
from click.shell_completion import CompletionItem

from rpg_tui.game.errors import InputError
from rpg_tui.game.roads import bundled_roads
from rpg_tui.learning.catalog import METHODS
from rpg_tui.learning.settings import ONE_OVER_N
from rpg_tui.storage.agent_names import TITLES

Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]

AGENT_HELP = f"{', '.join(TITLES)}, or an .npz, .npy or .csv file."
METHOD_HELP = f"{', '.join(METHODS)}, or your own FILE.py."
FILE = click.Path(allow_dash=True, readable=False)  # only so that a shell offers files: errors are our own


class Given(NamedTuple):
    """What the options common to all commands say."""

    rules_file: str | None
    road: str | None
    changes: dict[str, Any]
    seed: int | None


def completer(names: Callable[[], Iterable[str]], *suffixes: str) -> Completer:
    """Offers names and files with one of the suffixes, or else leaves a path to the shell: never both."""

    def complete(_ctx: click.Context, _param: click.Parameter, typed: str) -> list[CompletionItem]:
        earlier, comma, last = typed.rpartition(",")
        files = [path for path in sorted(glob(f"{escape(last)}*")) if path.lower().endswith(suffixes)]
        offers = [earlier + comma + offer for offer in (*names(), *files) if offer.startswith(last)]
        if suffixes and not comma and (os.path.dirname(last) or not offers):
            return [CompletionItem(typed, type="file")]
        return [CompletionItem(offer) for offer in offers]

    return complete


def parameter_choices(assignments: Iterable[str]) -> list[dict[str, float]]:
    """Every combination of the values in texts such as `lam=0.5,0.8`."""
    choices = {}
    for assignment in assignments:
        name, _, values = assignment.partition("=")
        try:
            choices[name.strip()] = [
                int(text) if text.strip(" +-").isdecimal() else float(text) for text in values.split(",")
            ]
        except ValueError:
            raise InputError(f"--set takes NAME=NUMBER, such as lam=0.8, not {assignment!r}.") from None
    return [dict(zip(choices, picks, strict=True)) for picks in product(*choices.values())]


def _parameters(_ctx: click.Context, _param: click.Parameter, assignments: Iterable[str]) -> dict[str, float]:
    first, *others = parameter_choices(assignments)
    if others:
        raise InputError("--set takes one number here. To compare several, use `rpg-tui sweep`.")
    return first


complete_agent = completer(lambda: TITLES, ".npz", ".npy", ".csv")
complete_method = completer(lambda: METHODS, ".py")
complete_road = completer(bundled_roads)

AGENT = click.Option(
    ["--agent"], default="q", show_default=True, metavar="A", help=AGENT_HELP, shell_complete=complete_agent
)
METHOD = click.Option(
    ["--method"],
    default="q",
    show_default=True,
    metavar="M",
    help=METHOD_HELP,
    shell_complete=complete_method,
)
SET = click.Option(
    ["--set", "parameters"],
    multiple=True,
    metavar="NAME=V",
    help="Sets a parameter of your own learner. May be repeated.",
    callback=_parameters,
)
JSON = click.Option(["--json", "as_json"], is_flag=True, help="Print JSON, one object a line.")
COMMON = (
    click.Option(["--rules", "rules_file"], type=FILE, metavar="FILE", help="A TOML file of rules."),
    click.Option(
        ["--road"],
        metavar="X",
        help="A road's name, number or date; see `roads`.",
        shell_complete=complete_road,
    ),
    click.Option(["--health"], type=int, metavar="N", help="Starting health.  [classic: 12]"),
    click.Option(["--rounds"], type=int, metavar="N", help="Rounds in a game.  [classic: 5]"),
    click.Option(
        ["--target"], type=int, metavar="N", help="Play for the chance of ending with N gold or more."
    ),
    click.Option(["--seed"], type=click.IntRange(min=0), metavar="N", help="Makes the run repeatable."),
)


def command(name: str, does: str, about: str, shown: list[str], *params: click.Parameter) -> click.Command:
    """`does` is the module:function in this package that gets the common options as `Given`, then the others.

    It is imported only when the command runs, since numpy and Textual would double the time of `--help`.
    """

    def run(rules_file: str | None, road: str | None, seed: int | None, **options: Any) -> Any:
        if rules_file is not None and road is not None:
            raise click.UsageError("Give --rules or --road, not both.")
        numbers = {name: options.pop(name) for name in ("health", "rounds", "target")}
        changes = {name: number for name, number in numbers.items() if number is not None}
        return resolve_name(f"rpg_tui.cli.{does}")(Given(rules_file, road, changes, seed), **options)

    return click.Command(name, callback=run, params=[*COMMON, *params], help=about, epilog=examples(*shown))


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def setting(name: str, text: str, rule: str) -> float | str:
    if name == "alpha" and text.replace(" ", "").lower() == ONE_OVER_N:
        return ONE_OVER_N
    try:
        return float(text)
    except ValueError:
        if name == "alpha":
            rule += ", or 1/n"
        raise InputError(f"{rule}, not {text!r}.") from None


def examples(*commands: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  rpg-tui {command}".rstrip() for command in commands)
