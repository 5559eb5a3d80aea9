"""Commands about roads and the player's games."""

import click

from rpg_tui.cli.options import (
    AGENT_HELP,
    FILE,
    Given,
    common_options,
    complete_agent,
    complete_road,
    examples,
    json_option,
)


@click.command(epilog=examples("roads", "roads 7 > mine.toml"))
@click.argument("name", metavar="[X]", required=False, shell_complete=complete_road)
@common_options
@json_option
def roads(given: Given, name: str | None, as_json: bool) -> None:
    """List the bundled roads, or print one as a rules file.

    X is a road's name, or any whole number.
    """
    from rpg_tui.cli.actions.roads import list_roads, print_road

    if name is None and given.road is None and given.rules_file is None:
        list_roads(as_json)
    else:
        print_road(given if name is None else given._replace(road=name, rules_file=None), as_json)


@click.command(epilog=examples("review games.txt", "simulate --agent textbook | rpg-tui review - --json"))
@click.argument("file", type=FILE)
@common_options
@click.option(
    "--agent",
    metavar="A",
    help=f"Whose moves to set beside yours: {AGENT_HELP}  [classic: q]",
    shell_complete=complete_agent,
)
@json_option
def review(given: Given, file: str, agent: str | None, as_json: bool) -> None:
    """Grade the games in a file of traces.

    FILE may be - for standard input.
    """
    from rpg_tui.cli.actions.reviews import review_file

    review_file(given, file, agent, as_json)


@click.command(epilog=examples("history", "history --json"))
@common_options
@json_option
def history(given: Given, as_json: bool) -> None:
    """Print your finished games as traces for `review`.

    It takes those under the given rules, oldest first. With --json it lists every game, under any rules.
    """
    from rpg_tui.cli.actions.record import print_history

    print_history(given, as_json)


@click.command(epilog=examples("stats", "stats --target 100 --json"))
@common_options
@json_option
def stats(given: Given, as_json: bool) -> None:
    """Show your record.

    All games are counted. The skill figures come from rated games under the given rules, and from quests.
    """
    from rpg_tui.cli.actions.record import print_stats

    print_stats(given, as_json)
