"""Commands that open a screen."""

from typing import Any

import click

from rpg_tui.cli.options import (
    AGENT_HELP,
    METHOD_HELP,
    Given,
    agent_option,
    common_options,
    complete_agent,
    complete_method,
    examples,
)
from rpg_tui.game import clock
from rpg_tui.game.roads import road_of_day

learn_option = click.option(
    "--learn",
    metavar="M",
    help=f"Start with a blank advisor that learns as you go: {METHOD_HELP}",
    shell_complete=complete_method,
)


@click.command(epilog=examples("play --advice warn", "play --road 7 --learn q", "play --target 100"))
@common_options
@agent_option
@click.option(
    "--advice",
    type=click.Choice(["always", "warn", "after", "off"]),
    help="When to show advice.  [default: as last chosen in the game, or always]",
)
@learn_option
def play(given: Given, **options: Any) -> int:
    """Play the game."""
    return _show(given, "game", **options)


@click.command(epilog=examples("daily"))
@common_options
def daily(given: Given) -> int:
    """Play today's road against three rivals."""
    if given.road is not None or given.rules_file is not None:
        raise click.UsageError("Today's road is set by the date. For another, use `rpg-tui quest --road X`.")
    return _show(given._replace(road=road_of_day(clock.today())), "quest")


@click.command(epilog=examples("quest", "quest --road 7"))
@common_options
def quest(given: Given) -> int:
    """Play a road against three rivals.

    Without a road, it is the campaign's next.
    """
    return _show(given, "quest")


@click.command(epilog=examples("watch --agent textbook --seed 7", "watch --learn mc"))
@common_options
@agent_option
@learn_option
def watch(given: Given, **options: Any) -> int:
    """Watch an agent play."""
    return _show(given, "watch", **options)


@click.command(epilog=examples("lab", "lab --method sarsa --road 7", "lab --agent textbook"))
@common_options
@click.option("--method", default="q", metavar="M", help=METHOD_HELP, shell_complete=complete_method)
@click.option(
    "--agent", metavar="A", help=f"Open on its policy map: {AGENT_HELP}", shell_complete=complete_agent
)
def lab(given: Given, method: str, agent: str | None) -> int:
    """Train agents and watch them learn."""
    return _show(given, "map" if agent else "lab", agent=agent or "q", method=method)


def _show(given: Given, first: str, **options: Any) -> int:
    from rpg_tui.cli.actions.screens import show

    return show(given, first, **options)
