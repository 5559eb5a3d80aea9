"""The commands that play: they open a session, and print on leaving what must outlast the screen."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import click

from rpg_tui.cli.choices import rules_and_files
from rpg_tui.cli.options import Given
from rpg_tui.cli.plain import play_plainly
from rpg_tui.cli.streams import require_terminal
from rpg_tui.coach.progress import next_road, todays_road
from rpg_tui.game import words
from rpg_tui.game.roads import own_seed, road_id
from rpg_tui.game.rules import CLASSIC
from rpg_tui.game.trace import format_trace
from rpg_tui.lab.watching import require_watchable
from rpg_tui.learning.catalog import METHODS, method_named, require_method, require_parameters
from rpg_tui.learning.network import Network
from rpg_tui.learning.settings import Settings
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.match import Venue
from rpg_tui.play.quest import open_quest
from rpg_tui.play.reports import share_line
from rpg_tui.play.session import Session
from rpg_tui.storage.agent_names import TITLES
from rpg_tui.storage.catalog import agent_from, stored_in
from rpg_tui.storage.keeper import Keeper
from rpg_tui.storage.record import Record

Opener = Callable[[Keeper], Session]  # it may take a while, so the screen can say that it is waiting


def play(given: Given, agent: str, advice: str | None, learn: str | None, plain: bool) -> int:
    return _played(_free_game(given, agent, advice, learn and _method(learn)), given, plain)


def watch(given: Given, agent: str, learn: str | None) -> int:
    open_game = _free_game(given, agent)
    if not learn:
        return _on_screen(open_game, given, "screen.auto_play")

    def open_session(keeper: Keeper) -> Session:
        session = open_game(keeper)
        require_watchable(session.rules)
        return session

    return _on_screen(open_session, given, "watch_learning", _method(learn))


def lab(given: Given, method: str, agent: str | None, parameters: dict[str, float]) -> int:
    method = _method(method)
    if method in METHODS:  # a file is run only by the lab, which shows what is wrong with it
        require_parameters(METHODS[method], Settings(textbook=True, parameters=parameters))
    return _on_screen(_free_game(given, agent or "q"), given, f"lab({agent is not None})", method, parameters)


def daily(given: Given, agent: str | None, plain: bool) -> int:
    if given.road is not None or given.rules_file is not None:
        raise click.UsageError("Today's road is set by the date. For another, use `rpg-tui quest --road X`.")
    today = todays_road()
    seed = own_seed(today) if given.seed is None else given.seed
    return quest(given._replace(road=today, seed=seed), agent, plain, or_result=not given.changes)


def quest(given: Given, agent: str | None, plain: bool, or_result: bool = False) -> int:
    has_own_table = agent is not None and agent not in TITLES and not isinstance(stored_in(agent), Network)
    if given.road is None and given.rules_file is None and not has_own_table:
        given = given._replace(road=next_road(Keeper().records()))
    venue, make_ai = _venue_and_ai(given, agent or "q")

    def open_session(keeper: Keeper) -> Session:
        session = Session(keeper, Venue(CLASSIC), Advisor(CLASSIC))
        session.begin(open_quest(keeper, venue, given.seed, make_ai() if agent else None, or_result))
        return session

    return _played(open_session, given, plain)


def _free_game(given: Given, agent: str, advice: str | None = None, learn: str | None = None) -> Opener:
    venue, make_ai = _venue_and_ai(given, agent)

    def open_session(keeper: Keeper) -> Session:
        session = Session(keeper, venue, make_ai(), given.seed, advice)
        if learn:
            session.advisor.learn(learn, session.match.game.seed)
        return session

    return open_session


def _venue_and_ai(given: Given, agent: str) -> tuple[Venue, Callable[[], Advisor]]:
    """A road that is changed keeps its dice, but not its name."""
    rules, files = rules_and_files(given, [agent])
    road = road_id(given.road or "")

    def make_ai() -> Advisor:
        return Advisor(rules, agent if agent in TITLES else files.get(agent) or agent_from(agent, rules))

    return Venue(rules, "" if given.changes else road, own_seed(road)), make_ai


def _method(typed: str) -> str:
    method = method_named(typed)
    require_method(method)
    return method


def _played(open_session: Opener, given: Given, plain: bool) -> int:
    if not plain and os.environ.get("TERM") != "dumb":
        return _on_screen(open_session, given)
    with _keeping(Keeper(patience=0.5)) as keeper:
        play_plainly(open_session(keeper))
    return 0


def _on_screen(
    open_session: Opener,
    given: Given,
    first: str = "",
    method: str = "q",
    parameters: Mapping[str, float] = {},
) -> int:
    require_terminal()
    from rpg_tui.ui.app import RpgApp  # plain play has no use for Textual

    lab_settings = Settings(method, textbook=True, seed=(given.seed or 0) % 2**63, parameters=parameters)
    with _keeping(Keeper()) as keeper:
        app = RpgApp(keeper, lambda: open_session(keeper), first, lab_settings)
        status = app.run_to_end()
        records = [each.record for each in app.session.quests] if app.is_open else []
        for line in dict.fromkeys(share_line(record) for record in records if record and not record.given_up):
            click.echo(line)
        return status


@contextmanager
def _keeping(keeper: Keeper) -> Iterator[Keeper]:
    try:
        yield keeper
    finally:
        if unsaved := keeper.close():
            click.echo(
                f"{keeper.failure}\n{words.counted(len(unsaved), 'game')} could not be stored:", err=True
            )
        for record in unsaved:
            _print_unsaved(record)


def _print_unsaved(record: Record) -> None:
    game = record.game
    click.echo(f"\nSeed {game.seed}, {record.finished:%Y-%m-%d %H:%M}")
    if record.road:
        click.echo(f"On --road {record.road}")
    elif game.rules != CLASSIC:
        click.echo(record.rules)
    moves = ", ".join(str(move.action) for move in game.moves)
    click.echo(f"Left after {moves}." if record.given_up else format_trace(game.moves))
