"""`roads`."""

import click

from rpg_tui.cli.actions.choices import chosen_rules
from rpg_tui.cli.options import Given
from rpg_tui.cli.output import print_json, print_table
from rpg_tui.coach.progress import best_stars
from rpg_tui.game import words
from rpg_tui.game.roads import Bundled, bundled_roads, road_id
from rpg_tui.game.rules_file import format_rules
from rpg_tui.storage.history import History


def list_roads(as_json: bool) -> None:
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


def print_road(given: Given, as_json: bool) -> None:
    text = format_rules(chosen_rules(given))
    name = road_id(given.road or "")
    if as_json:
        print_json({"name": name, "rules": text})
    else:
        click.echo(text, nl=False)


def _about(road: Bundled) -> str:
    return road.lesson.split(". ")[0].removesuffix(".") if road.in_campaign else "(not in the campaign)"
