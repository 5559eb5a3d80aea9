"""Opens the app, and prints on leaving what must outlast the screen."""

from collections.abc import Sequence
from typing import Any

import click

from rpg_tui.cli.choices import first_seed, rules_and_files
from rpg_tui.cli.options import Given
from rpg_tui.cli.streams import require_terminal
from rpg_tui.coach.progress import next_road
from rpg_tui.game import clock, words
from rpg_tui.game.roads import road_id, road_of_day
from rpg_tui.game.rules import CLASSIC
from rpg_tui.game.rules_file import format_rules
from rpg_tui.game.trace import format_trace
from rpg_tui.learning.catalog import method_named, require_method
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.match import Level
from rpg_tui.play.session import Session
from rpg_tui.play.venue import Venue
from rpg_tui.storage.agent_names import TITLES
from rpg_tui.storage.catalog import agent_from
from rpg_tui.storage.keeper import Keeper
from rpg_tui.storage.record import Record
from rpg_tui.ui.app import RpgApp


def play(given: Given, **options: Any) -> int:
    return _show(given, "game", **options)


def watch(given: Given, **options: Any) -> int:
    return _show(given, "watch", **options)


def daily(given: Given) -> int:
    if given.road is not None or given.rules_file is not None:
        raise click.UsageError("Today's road is set by the date. For another, use `rpg-tui quest --road X`.")
    return quest(given._replace(road=road_of_day(clock.today())))


def quest(given: Given) -> int:
    return _show(given, "quest")


def lab(given: Given, method: str, agent: str | None) -> int:
    return _show(given, "map" if agent else "lab", agent=agent or "q", method=method)


def _show(
    given: Given,
    first: str,
    agent: str = "q",
    advice: Level | None = None,
    learn: str | None = None,
    method: str = "q",
) -> int:
    """`first` is game, watch, quest, lab or map."""
    keeper = Keeper()
    if first == "quest" and given.road is None and given.rules_file is None:
        given = given._replace(road=next_road(keeper.quests()))
    method = method_named(learn or method)
    require_method(method)
    rules, files = rules_and_files(given, [agent])
    require_terminal()

    def open_session() -> Session:
        venue = Venue(rules, "" if given.changes else road_id(given.road or "")).prepare(first == "quest")
        advisor = Advisor(rules, agent if agent in TITLES else files.get(agent) or agent_from(agent, rules))
        session = Session(keeper, venue, advisor, first_seed(given), advice)
        if learn:
            advisor.learn(method, session.match.game.seed)
        if first == "watch":
            session.toggle_auto()
        if first == "quest":
            session.open_quest(venue, session.match.game.seed)
        else:
            session.note_peek()
        return session

    app = RpgApp(keeper, open_session, first, lab_seed=given.seed or 0, lab_method=method)
    try:
        return app.run_to_end()
    finally:
        if unsaved := keeper.close():
            _print_unsaved(unsaved, str(keeper.failure))
        for line in app.session.shares if app.has_session else ():
            click.echo(line)


def _print_unsaved(records: Sequence[Record], reason: str) -> None:
    click.echo(f"{reason}\n{words.counted(len(records), 'game')} could not be stored:", err=True)
    for record in records:
        game = record.game
        click.echo(f"\nSeed {game.seed}, {record.finished:%Y-%m-%d %H:%M}")
        if record.quest and record.quest.road:
            click.echo(f"On --road {record.quest.road}")
        elif game.rules != CLASSIC:
            click.echo(format_rules(game.rules))
        moves = ", ".join(str(move.action) for move in game.moves)
        click.echo(f"Given up after {moves}." if record.given_up else format_trace(game.moves))
