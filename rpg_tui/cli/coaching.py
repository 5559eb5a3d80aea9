"""Commands about the player's games: review and stats."""

from dataclasses import asdict

import click

from rpg_tui.cli.options import AGENT_HELP, Given, common_options, examples, json_option
from rpg_tui.cli.output import print_figures, print_json
from rpg_tui.game.disk import read_text
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import CLASSIC
from rpg_tui.game.rules_file import describe_rules
from rpg_tui.game.trace import parse_traces


@click.command(epilog=examples("review games.txt", "simulate --agent textbook | rpg-tui review - --json"))
@click.argument("file")
@common_options
@click.option("--agent", metavar="A", help=f"Whose moves to set beside yours: {AGENT_HELP}  [classic: q]")
@json_option
def review(given: Given, file: str, agent: str | None, as_json: bool) -> None:
    """Grade the games in a file of traces.

    FILE may be - for standard input.
    """
    from rpg_tui.cli.review_report import print_reviews

    text = read_text(file)
    # Nobody asked for an agent, so none is trained for other rules: the solver stands in.
    advisor = given.agent(agent or ("q" if given.rules() == CLASSIC else "exact"))
    try:
        games = parse_traces(text, advisor.rules)
    except InputError as error:
        raise InputError(f"{'standard input' if file == '-' else file}: {error}") from None
    print_reviews(games, advisor, as_json)


@click.command(epilog=examples("stats", "stats --target 100 --json"))
@common_options
@json_option
def stats(given: Given, as_json: bool) -> None:
    """Show your record.

    All games are counted. The skill figures come from rated games: unassisted ones under the given rules.
    """
    from rpg_tui.coach.stats import stats_of
    from rpg_tui.game import words
    from rpg_tui.storage.history import History

    rules = given.rules()
    record = stats_of(History().records(), rules)
    if as_json:
        print_json(asdict(record))
        return
    print_figures(f"Your record ({describe_rules(rules)})", record.lines(rules))
    if len(record.trend) > 1:
        losses = [loss for _, loss in record.trend][:: -(len(record.trend) // 50 + 1)][::-1]
        click.echo(f"Loss per decision, first game to last: {words.sparkline(losses, 0, max(losses))}")
    if record.commonest_mistake:
        click.echo(f"Commonest mistake: {record.commonest_mistake}.")
    if not record.rated_games:
        click.echo("A game is rated if you play it without help. Press c in the game for a challenge.")
