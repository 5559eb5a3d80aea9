"""`history`, `stats` and `roads`: what the player has played."""

import sys
from dataclasses import asdict
from functools import lru_cache

import click

from rpg_tui.cli.choices import chosen_rules
from rpg_tui.cli.options import Given
from rpg_tui.cli.output import print_figures, print_json, print_table
from rpg_tui.coach.progress import best_stars
from rpg_tui.coach.review import review
from rpg_tui.coach.stats import Trend, stats_of
from rpg_tui.game import clock, words
from rpg_tui.game.errors import InputError
from rpg_tui.game.roads import Bundled, bundled_roads, road_id
from rpg_tui.game.rules_file import describe_rules, format_rules
from rpg_tui.game.trace import format_trace
from rpg_tui.storage.history import History
from rpg_tui.storage.record import Record

_as_toml = lru_cache(maxsize=64)(format_rules)


def print_history(given: Given, as_json: bool) -> None:
    rules = chosen_rules(given)
    history = History()
    records = history.records()
    if as_json:
        for record in records:
            print_json(_fields(record))
        return
    shown = [(n, r) for n, r in enumerate(records, start=1) if r.game.rules == rules and not r.given_up]
    for number, record in shown:
        title = f"Game {number}, seed {record.game.seed}, {record.finished:%Y-%m-%d %H:%M}"
        sys.stdout.write(f"{title}\n{format_trace(record.game.moves)}\n\n")
    if not shown and sys.stdout.isatty():
        click.echo(f"No finished games ({describe_rules(rules)}). With --json, every game is listed.")
    if history.skipped:
        click.echo(f"{words.counted(history.skipped, 'stored game')} could not be read.")


def print_stats(given: Given, as_json: bool) -> None:
    rules = chosen_rules(given)
    history = History()
    stats = stats_of(history.records(), rules, clock.today(), history.skipped)
    if as_json:
        print_json(asdict(stats))
        return
    click.echo(f"{stats.count_line()}.\n")
    print_figures(f"Your record ({describe_rules(rules)})", stats.game_lines(rules))
    _print_trend("Lost per decision", stats.trend)
    print_figures("\nQuests, on all roads", stats.quest_lines())
    _print_trend("Optimum lost", stats.quest_trend)
    for label, text in (
        ("\nCostliest habit", stats.costliest_habit),
        ("Commonest mistake", stats.commonest_mistake),
    ):
        if text:
            click.echo(f"{label}: {text}.")
    if not stats.rated_games and not stats.rated_quests:
        click.echo("\nA game is rated if you play it without help. Try today's road: rpg-tui daily")


def _print_trend(label: str, trend: Trend) -> None:
    if len(trend) > 1:
        losses = [loss for _, loss in trend][:: -(len(trend) // 50 + 1)][::-1]
        click.echo(f"  {label}, first to last: {words.sparkline(losses, 0, max(losses))}")


def _fields(record: Record) -> dict[str, object]:
    game = record.game
    try:
        lost = None if record.given_up else review(game.rules, game.moves).lost
    except InputError:  # rules too large to solve, which no real game had
        lost = None
    return {
        "seed": game.seed,
        "rules": _as_toml(game.rules),
        "final_gold": None if record.given_up else game.state.gold,
        "lost": lost,
        "rated": record.rated,
        "given_up": record.given_up,
        "stars": record.quest and record.quest.stars,
    }


def print_roads(given: Given, name: str | None, as_json: bool) -> None:
    if name is not None:
        given = given._replace(road=name, rules_file=None)
    if given.road is None and given.rules_file is None:
        _list_roads(as_json)
    else:
        _print_road(given, as_json)


def _list_roads(as_json: bool) -> None:
    stars = best_stars(History().quests().values())
    roads = bundled_roads().values()
    if as_json:
        for road in roads:
            print_json({"name": road.name, "in_campaign": road.in_campaign, "stars": stars.get(road.name, 0)})
        return
    rows = [
        (road.name, str(road.rules.rounds), words.stars(stars.get(road.name, 0)), _about(road))
        for road in roads
    ]
    print_table(("road", ">rounds", "stars", "teaches"), rows)
    click.echo("Any whole number is a road too. Play one with: rpg-tui quest --road X")


def _print_road(given: Given, as_json: bool) -> None:
    text = format_rules(chosen_rules(given))
    name = road_id(given.road or "")
    if as_json:
        print_json({"name": name, "rules": text})
    else:
        click.echo(text, nl=False)


def _about(road: Bundled) -> str:
    return road.lesson.split(". ")[0].removesuffix(".") if road.in_campaign else "(not in the campaign)"
