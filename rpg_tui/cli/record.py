"""`history`, `stats` and `roads`: what the player has played."""

import sys
from contextlib import suppress
from dataclasses import asdict

import click

from rpg_tui.cli.choices import chosen_rules
from rpg_tui.cli.options import Given
from rpg_tui.cli.output import print_figures, print_json, print_table
from rpg_tui.coach.progress import best_stars
from rpg_tui.coach.review import review
from rpg_tui.coach.stats import sparkline, stats_of
from rpg_tui.game import clock, words
from rpg_tui.game.errors import InputError
from rpg_tui.game.roads import bundled_roads, road_id
from rpg_tui.game.rules_file import describe_rules, format_rules
from rpg_tui.game.trace import format_trace
from rpg_tui.play.reports import share_line
from rpg_tui.storage.history import History
from rpg_tui.storage.record import Record


def print_history(given: Given, as_json: bool) -> None:
    rules = chosen_rules(given)
    history = History()
    records = history.records()
    if as_json:
        for record in records:
            if record.is_readable:
                print_json(_fields(record))
        return
    unreadable = history.skipped
    elsewhere = []
    for number, record in enumerate(records, start=1):
        if not record.is_under(rules):
            elsewhere.append(record)
        elif not record.is_readable:
            unreadable += 1
        elif not record.given_up:
            title = f"Game {number}, seed {record.seed}, {record.finished:%Y-%m-%d %H:%M}"
            sys.stdout.write(f"{title}\n{format_trace(record.game.moves)}\n\n")
    if not any(record.is_under(rules) and not record.given_up for record in records):
        click.echo(f"You have finished no games under these rules ({describe_rules(rules)}).")
        if elsewhere:
            click.echo(f"You have {words.counted(len(elsewhere), 'game')} elsewhere; --json lists them all.")
        if road := next((record.road for record in reversed(elsewhere) if record.road), None):
            click.echo(f"For those on one road, name it: rpg-tui history --road {road}")
    if unreadable:
        click.echo(f"{words.counted(unreadable, 'stored game')} could not be read.")


def _fields(record: Record) -> dict[str, object]:
    game = record.game
    lost = share = None
    if not record.given_up:
        with suppress(InputError):  # rules too large to solve, which no real game had
            lost = review(game.rules, game.moves).lost
            share = share_line(record) if record.is_quest else None
    return {
        "seed": game.seed,
        "rules": record.rules,
        "final_gold": None if record.given_up else game.state.gold,
        "lost": lost,
        "rated": record.rated,
        "given_up": record.given_up,
        "stars": record.stars,
        "road": record.road or None,
        "day": record.day and record.day.isoformat(),
        "moves": [str(move.action) for move in game.moves],
        "share": share,
    }


def print_stats(given: Given, as_json: bool) -> None:
    rules = chosen_rules(given)
    history = History()
    stats = stats_of(history.records(), rules, clock.today(), history.skipped)
    if as_json:
        print_json(asdict(stats))
        return
    click.echo(f"{stats.count_line()}.")
    for title, figures, trend in (
        ("Quests", stats.quest_figures(), stats.quest_trend),
        (words.capital(describe_rules(rules)), stats.game_figures(rules), stats.trend),
    ):
        if len(trend) > 1:
            figures["Trend of the cost"] = sparkline(trend, 40)
        if figures:
            print_figures(f"\n{title}", figures.items())
    click.echo(f"\n{stats.advice()}")
    if stats.commonest_mistake:
        click.echo(f"Your commonest mistake is {stats.commonest_mistake}.")


def print_roads(given: Given, name: str | None, as_json: bool) -> None:
    if name is not None:
        given = given._replace(road=name, rules_file=None)
    if given.road is None and given.rules_file is None:
        _list_roads(as_json)
    elif as_json:
        print_json({"name": road_id(given.road or ""), "rules": format_rules(chosen_rules(given))})
    else:
        click.echo(format_rules(chosen_rules(given)), nl=False)


def _list_roads(as_json: bool) -> None:
    stars = best_stars(History().records(), bundled_roads().values())
    rows = []
    for road in bundled_roads().values():
        if as_json:
            print_json({"name": road.name, "in_campaign": road.in_campaign, "stars": stars[road.name]})
        lesson = road.idea if road.in_campaign else "(not in the campaign)"
        rows.append((road.name, str(road.rules.rounds), words.stars(stars[road.name]), lesson))
    if not as_json:
        print_table(("road", ">rounds", "stars", "teaches"), rows)
        click.echo("Any whole number or date is a road too. Play one with: rpg-tui quest --road X")
