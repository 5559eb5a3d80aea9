"""What the menu holds: every place to go, and the rules, the agent and the advice to choose."""

import os
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from textual.binding import Binding

from rpg_tui.coach import progress
from rpg_tui.game import clock, words
from rpg_tui.game.dice import fresh_seed
from rpg_tui.game.errors import InputError
from rpg_tui.game.roads import bundled_roads, campaign, road_of_day, road_title
from rpg_tui.game.rules import CLASSIC
from rpg_tui.game.rules_file import describe_rules, read_rules
from rpg_tui.play.advisor import agent_title
from rpg_tui.play.match import LEVELS
from rpg_tui.play.venue import Venue
from rpg_tui.ui.common.keys import HELP, QUIT, THEME
from rpg_tui.ui.common.question import Question
from rpg_tui.ui.game import keys
from rpg_tui.ui.game.menu import Entry, Menu
from rpg_tui.ui.navigator import Navigator

Choice = TypeVar("Choice")

AGENTS = {
    "q": "Learned from its own estimates of the next state",
    "mc": "Learned from what whole games paid",
    "textbook": "Half-trained, as in a first course; sometimes wrong",
    "exact": "Has learned nothing, and is never wrong",
    "random": "Knows nothing, and guesses",
}


def main_menu(app: Navigator) -> Menu:
    session = app.session
    quests = app.keeper.quests()
    today = clock.today()
    stars = progress.best_stars(quests)
    daily = next((each for each in quests if each.day == today), None)
    won = sum(stars.get(road.name, 0) for road in campaign())
    status = f"Played: {words.stars(daily.stars)}. Replays are free" if daily else "The first try counts"
    entries: list[Entry | str] = [
        Entry(
            "Today's road",
            f"{status}; streak {progress.streak(quests, today)}",
            _quest(app, road_of_day(today)),
        ),
        Entry(
            "Campaign",
            f"{len(campaign())} roads that each teach one idea; ★ {won} of {3 * len(campaign())}",
            app.action_campaign,
        ),
        _submenu(app, "Any road", "A fresh one, or a friend's by its number", _roads),
        Entry(
            "Classic game",
            "Five plain rounds, with an advisor",
            partial(app.travel, lambda: Venue(CLASSIC), False),
        ),
        *(_keyed(app, each) for each in (keys.NEW_GAME, keys.DUEL, keys.AUTO_PLAY, keys.LEARN)),
        "Get better",
        *(_keyed(app, each) for each in (keys.LOOK_AHEAD, keys.REVIEW, keys.PRACTICE, keys.STATS, keys.LAB)),
        Entry(
            "Policy map", "The advisor's move in every state, and its errors", partial(app.action_lab, True)
        ),
        "Settings",
        _submenu(
            app,
            "Rules",
            words.capital(road_title(session.venue.road) or describe_rules(session.rules)),
            _rules,
        ),
        _submenu(app, keys.NEXT_AGENT.description, session.advisor.title, _agents),
        _submenu(app, keys.NEXT_LEVEL.description, LEVELS[session.level], _levels),
        Entry(THEME.description, THEME.tooltip, app.action_switch_theme),
        _keyed(app, HELP),
        Entry(QUIT.description, QUIT.tooltip, app.action_quit, QUIT.key),
    ]
    warning = "Another game gives up this one. Looking at answers counts as help."
    help_warning = "Looking at this road's answers counts as help."
    is_quest_ahead = app.game_screen.quest is not None and not session.match.is_settled
    return Menu("Menu", entries, warning if session.match.is_at_stake else help_warning * is_quest_ahead)


def _roads(app: Navigator) -> Menu:
    def fresh() -> Venue:
        return Venue.of(fresh_seed())

    def watch_learning() -> None:
        app.session.advisor.learn("q", app.session.match.game.seed)
        app.session.toggle_auto()

    def accept(name: str) -> Callable[[], Awaitable[None]]:
        return _quest(app, Venue.of(name).road)

    asking = partial(
        Question, "Which road?", "A number, such as the one in a friend's result, or a name.", accept
    )
    entries = [
        Entry("Fresh quest", "A new road against three rivals", partial(app.travel, fresh, True)),
        Entry("With advice", "A new road, with the advisor beside you", partial(app.travel, fresh, False)),
        Entry(
            "Watch it learn",
            "A blank agent learns a new road as it plays",
            partial(app.travel, fresh, False, watch_learning),
        ),
        Entry("By its number", "The same road and dice as a friend", lambda: app.push_screen(asking())),
    ]
    return Menu("Any road", entries)


def _rules(app: Navigator) -> Menu:
    def accept(path: str) -> Callable[[], Awaitable[None]]:
        if path == "-":
            raise InputError("Give the name of a file.")
        venue = Venue(read_rules(os.path.expanduser(path)))
        return partial(app.travel, lambda: venue, False)

    first = app.session.first_venue
    venues = {"Classic": Venue(CLASSIC), "For 100 gold": Venue(replace(CLASSIC, target=100))}
    venues |= {"As you began": first} if first.rules != CLASSIC else {}
    entries = [
        Entry(
            label,
            words.capital(describe_rules(venue.rules)),
            partial(app.travel, partial(Venue, *venue), False),
        )
        for label, venue in venues.items()
    ]
    entries += [
        Entry(road_title(name), road.lesson, partial(app.travel, partial(Venue.of, name), False))
        for name, road in sorted(bundled_roads().items(), key=lambda item: item[1].in_campaign)
    ]
    asking = partial(
        Question, "Which rules file?", "`rpg-tui roads 7 > mine.toml` writes one to start from.", accept
    )
    entries.append(Entry("From a file", "Your own rules, in TOML", lambda: app.push_screen(asking())))
    return Menu("Rules for a game with advice", entries)


def _agents(app: Navigator) -> Menu:
    advisor = app.session.advisor
    entries = [
        Entry(
            agent_title(name),
            AGENTS.get(name, "One of your own"),
            partial(_then_redraw, app, advisor.select, name),
        )
        for name in advisor.names
    ]
    return Menu("Agent", entries, chosen=advisor.names.index(advisor.name))


def _levels(app: Navigator) -> Menu:
    entries = [
        Entry(level.capitalize(), about, partial(_then_redraw, app, app.session.set_level, level))
        for level, about in LEVELS.items()
    ]
    return Menu("Advice, outside quests", entries, chosen=list(LEVELS).index(app.session.level))


def _then_redraw(app: Navigator, choose: Callable[[Choice], None], choice: Choice) -> None:
    choose(choice)
    app.game_screen.acted()


def _quest(app: Navigator, road: str) -> Callable[[], Awaitable[None]]:
    return partial(app.travel, partial(Venue.of, road), True)


def _submenu(app: Navigator, label: str, about: str, make: Callable[[Navigator], Menu]) -> Entry:
    return Entry(label, about, lambda: app.push_screen(make(app)), is_submenu=True)


def _keyed(app: Navigator, binding: Binding) -> Entry:
    """What a key of the game does. A quest makes way for one that it would ignore."""

    async def act() -> None:
        if app.game_screen.quest and binding in (keys.DUEL, keys.LEARN, keys.AUTO_PLAY):
            app.session.open(app.session.venue)
        await app.run_action(binding.action, app.game_screen)

    return Entry(binding.description, binding.tooltip, act, binding.key.split(",")[0])
