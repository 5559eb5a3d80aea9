"""Options that several commands share, and the rules and agent that they name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rpg_tui.cli.output import progress_bar
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.game.rules_file import read_rules

if TYPE_CHECKING:
    from rpg_tui.exact.agent import Agent

Command = Callable[..., Any]
AGENT_HELP = "q, mc, textbook, exact, random, or an .npz or .npy file."

agent_option = click.option("--agent", default="q", show_default=True, metavar="A", help=AGENT_HELP)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")


@dataclass(frozen=True)
class Given:
    """What the options common to all commands say."""

    rules_file: str | None
    changes: dict[str, Any]
    seed: int | None

    def rules(self, base: Rules = CLASSIC) -> Rules:
        return replace(base if self.rules_file is None else read_rules(self.rules_file), **self.changes)

    def agent(self, name: str) -> "Agent":
        """An agent file's rules apply, and any that are given must agree with them."""
        from rpg_tui import api
        from rpg_tui.storage import catalog

        if name in catalog.NAMES or catalog.is_dense(Path(name)):
            with progress_bar(f"Training {name} for these rules") as progress:
                return api.load(name, self.rules(), progress)
        agent = api.load(name)
        catalog.require_rules(agent, self.rules(agent.rules))
        return agent


def common_options(command: Command) -> Command:
    """Adds the rules and the seed, which reach the command as its first argument."""

    @click.option("--rules", "rules_file", metavar="FILE", help="A TOML file of rules.")
    @click.option("--health", type=int, metavar="N", help="Starting health.  [classic: 12]")
    @click.option("--rounds", type=int, metavar="N", help="Rounds in a game.  [classic: 5]")
    @click.option(
        "--target", type=int, metavar="N", help="Play for the chance of ending with N gold or more."
    )
    @click.option("--seed", type=click.IntRange(min=0), metavar="N", help="Makes the run repeatable.")
    @wraps(command)
    def with_given(rules_file: str | None, seed: int | None, **options: Any) -> Any:
        numbers = {name: options.pop(name) for name in ("health", "rounds", "target")}
        changes = {name: number for name, number in numbers.items() if number is not None}
        return command(Given(rules_file, changes, seed), **options)

    return with_given


def examples(*commands: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  rpg-tui {command}".rstrip() for command in commands)
