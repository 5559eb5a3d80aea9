"""Options that several commands share, and what a shell can complete them with."""

import os
from collections.abc import Callable, Iterable
from functools import wraps
from glob import escape, glob
from typing import Any, NamedTuple

import click

from rpg_tui.game.roads import bundled_roads
from rpg_tui.learning.catalog import METHODS
from rpg_tui.storage.agent_names import TITLES

Command = Callable[..., Any]
Completer = Callable[[click.Context, click.Parameter, str], list[str]]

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
    """Offers names, and files with one of the suffixes. A shell's own list of files cannot be added to."""

    def complete(_ctx: click.Context, _param: click.Parameter, typed: str) -> list[str]:
        earlier, comma, last = typed.rpartition(",")
        paths = sorted(glob(f"{escape(last)}*") + glob(f"{escape(last)}*/*") * bool(last)) if suffixes else []
        files = [path for path in paths if path.lower().endswith(suffixes) and os.path.isfile(path)]
        return [earlier + comma + offer for offer in (*names(), *files) if offer.startswith(last)]

    return complete


complete_agent = completer(lambda: TITLES, ".npz", ".npy", ".csv")
complete_method = completer(lambda: METHODS, ".py")
complete_road = completer(bundled_roads)

agent_option = click.option(
    "--agent", default="q", show_default=True, metavar="A", help=AGENT_HELP, shell_complete=complete_agent
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")


def common_options(command: Command) -> Command:
    """Adds the rules and the seed, which reach the command as its first argument."""

    @click.option("--rules", "rules_file", type=FILE, metavar="FILE", help="A TOML file of rules.")
    @click.option(
        "--road", metavar="X", help="A road's name or number; see `roads`.", shell_complete=complete_road
    )
    @click.option("--health", type=int, metavar="N", help="Starting health.  [classic: 12]")
    @click.option("--rounds", type=int, metavar="N", help="Rounds in a game.  [classic: 5]")
    @click.option(
        "--target", type=int, metavar="N", help="Play for the chance of ending with N gold or more."
    )
    @click.option("--seed", type=click.IntRange(min=0), metavar="N", help="Makes the run repeatable.")
    @wraps(command)
    def with_given(rules_file: str | None, road: str | None, seed: int | None, **options: Any) -> Any:
        if rules_file is not None and road is not None:
            raise click.UsageError("Give --rules or --road, not both.")
        numbers = {name: options.pop(name) for name in ("health", "rounds", "target")}
        changes = {name: number for name, number in numbers.items() if number is not None}
        return command(Given(rules_file, road, changes, seed), **options)

    return with_given


def examples(*commands: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  rpg-tui {command}".rstrip() for command in commands)
