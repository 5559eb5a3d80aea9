"""What the menu holds: eight entries, and the menus under them."""

import os
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING

from rpg_tui.coach import progress
from rpg_tui.game import clock, words
from rpg_tui.game.dice import fresh_seed
from rpg_tui.game.errors import InputError
from rpg_tui.game.roads import bundled_roads, campaign, day_of, own_seed, road_id, road_title
from rpg_tui.game.rules import CLASSIC
from rpg_tui.game.rules_file import read_rules
from rpg_tui.play import reports
from rpg_tui.play.advisor import agent_title
from rpg_tui.play.free_game import LEVELS
from rpg_tui.play.match import Venue
from rpg_tui.play.quest import open_day, open_quest
from rpg_tui.storage.record import Record
from rpg_tui.ui.common.keys import THEME
from rpg_tui.ui.common.menu import Act, Entry, Menu
from rpg_tui.ui.common.question import Question
from rpg_tui.ui.game import keys

if TYPE_CHECKING:
    from rpg_tui.ui.app import RpgApp

PAST_DAYS = 90  # any earlier one can be typed
AGENTS = {
    "q": "Learned from its own estimates of the next state",
    "mc": "Learned from what whole games paid",
    "net": "One network for every road; now and then wrong",
    "textbook": "Half-trained, as in a first course; sometimes wrong",
    "exact": "Has learned nothing, and is never wrong",
    "random": "Knows nothing, and guesses",
}


def main_menu(app: "RpgApp") -> Menu:
    records = app.keeper.records()
    today = _day(app, records, progress.todays_road())
    stars = progress.best_stars(records)
    roads = "An earlier day, a fresh road, or a friend's"
    if waiting := sum(record.is_waiting for record in records):
        roads += f"; {waiting} waiting"
    return Menu(
        "Menu",
        [
            today._replace(label="Today's road", about=f"{today.label}: {today.about}"),
            _submenu(app, "More roads", roads, _roads),
            _submenu(
                app,
                "Campaign",
                f"Roads that each teach one idea; ★ {sum(stars.values())} of {3 * len(stars)}",
                _campaign,
            ),
            _submenu(app, "Free game", "The classic game or other rules, with the AI's advice", _free_games),
            _submenu(app, "Watch the AI", "See it play and learn, or train your own in the lab", _watching),
            Entry("Practice", keys.PRACTICE.tooltip, app.action_practice, keys.PRACTICE.key),
            Entry("Stats", keys.STATS.tooltip, app.action_stats, keys.STATS.key),
            _submenu(app, "Settings", "Which AI gives advice, when, and the theme", _settings),
        ],
    )


def _day(app: "RpgApp", records: list[Record], road: str) -> Entry:
    tries = [record for record in records if record.road == road]
    about = "not played yet"
    if finished := progress.first_finished(tries, road):
        about = f"{words.stars(finished.stars or 0)} {reports.how_it_went(finished)}"
    elif any(record.is_waiting and record.seed == own_seed(road) for record in tries):
        about = "begun, and waiting for you"
    return Entry(road, about, partial(app.begin, partial(open_day, app.keeper, road)))


def _roads(app: "RpgApp") -> list[Entry]:
    def by_name(name: str) -> Act:
        venue = Venue.of(name)
        return partial(app.begin, partial(open_quest, app.keeper, venue, or_result=bool(day_of(venue.road))))

    records = app.keeper.records()
    played = {str(record.day or record.road) for record in records}
    unplayed = clock.today() - timedelta(1)
    while road_id(unplayed) in played:
        unplayed -= timedelta(1)
    asking = partial(Question, "Which road?", "A date or a number, as in a friend's result.", by_name)
    entries = [
        _day(app, records, road_id(unplayed))._replace(
            label="An earlier day", about=f"{unplayed}, still to be played"
        ),
        _submenu(app, "Past days", "How each went, and its line to share", _past_days),
        Entry("Fresh road", "For the most gold, without a target", lambda: by_name(str(fresh_seed()))()),
        Entry("By date or number", "The same road and dice as a friend", lambda: app.push_screen(asking())),
    ]
    for record in reversed(records):
        if record.is_waiting and record.is_readable:
            venue = Venue.of_record(record)
            about = f"Waiting for you in {words.position(record.game.state)}"
            entries.append(Entry(venue.description, about, _quest(app, venue, record.seed)))
    return entries


def _past_days(app: "RpgApp") -> list[Entry]:
    records = app.keeper.records()
    dailies = {record.day: record.road for record in records if not record.given_up}  # 0.2.0's were numbered
    days = [clock.today() - timedelta(ago) for ago in range(1, PAST_DAYS + 1)]
    return [_day(app, records, dailies.get(day) or road_id(day))._replace(label=str(day)) for day in days]


def _campaign(app: "RpgApp") -> list[Entry]:
    records = app.keeper.records()
    stars = progress.best_stars(records)
    upcoming = progress.next_road(records)
    entries = []
    is_open = True
    for road in campaign():
        entry = Entry(road_title(road.name), "A star on the road before opens it", None)
        if is_open:
            about = f"{words.stars(stars[road.name])} {road.idea}"
            entry = Entry(
                entry.label, about, _quest(app, Venue.of(road.name)), is_current=road.name == upcoming
            )
        entries.append(entry)
        is_open = is_open and stars[road.name] > 0
    return entries


def _free_games(app: "RpgApp") -> list[Entry]:
    def free_game(venue: Venue) -> Act:
        return partial(app.begin, partial(app.session.free_game, venue))

    def by_file(path: str) -> Act:
        if path == "-":
            raise InputError("Give the name of a file.")
        return free_game(Venue(read_rules(os.path.expanduser(path))))

    asking = partial(
        Question, "Which rules file?", "`rpg-tui roads 7 > mine.toml` writes one to start from.", by_file
    )
    entries = [
        Entry("Classic game", "Five plain rounds", free_game(Venue(CLASSIC))),
        Entry(
            "Fresh road", "Five places, each with its own terms", lambda: free_game(Venue.of(fresh_seed()))()
        ),
        Entry(
            "For 100 gold", "The classic game with a target", free_game(Venue(replace(CLASSIC, target=100)))
        ),
        Entry("From a file", "Your own rules, in TOML", lambda: app.push_screen(asking())),
    ]
    first = app.session.first.venue
    if first.rules != CLASSIC:
        entries.append(Entry("As you began", first.description, free_game(first)))
    for road in sorted(bundled_roads().values(), key=lambda road: road.in_campaign):
        entries.append(Entry(road_title(road.name), road.idea, free_game(Venue.of(road.name))))
    return entries


def _watching(app: "RpgApp") -> list[Entry]:
    def travel() -> None:
        app.session.auto.travels = True
        app.simulate_key(keys.AUTO_PLAY.key)

    touring = partial(app.begin, lambda: app.session.free_game(Venue.of(fresh_seed())), travel)
    return [
        Entry("Watch it play", "The network travels road after road, and seldom errs", touring),
        Entry("Watch it learn", "A blank AI learns, game by game, on a map", app.action_watch_learning),
        Entry("Its map", "What your AI makes of every state, and its errors", partial(app.action_lab, True)),
        Entry("Lab", keys.LAB.tooltip, app.action_lab, keys.LAB.key),
    ]


def _settings(app: "RpgApp") -> list[Entry]:
    session = app.session
    advisor = session.free.advisor
    ais = [
        Entry(
            agent_title(name),
            AGENTS.get(name, "One of your own"),
            partial(advisor.select, name),
            is_current=name == advisor.name,
        )
        for name in advisor.names
    ]
    levels = [
        Entry(
            level.capitalize(),
            about,
            partial(session.set_level, level),
            is_current=level == session.level,
        )
        for level, about in LEVELS.items()
    ]
    return [
        _submenu(app, "AI", f"In a free game: {advisor.title}", lambda _: ais),
        _submenu(app, "Advice", LEVELS[session.level], lambda _: levels),
        Entry(THEME.description, THEME.tooltip, app.action_switch_theme),
    ]


def _quest(app: "RpgApp", venue: Venue, seed: int | None = None) -> Act:
    return partial(app.begin, partial(open_quest, app.keeper, venue, seed))


def _submenu(app: "RpgApp", label: str, about: str, entries: Callable[["RpgApp"], list[Entry]]) -> Entry:
    return Entry(label, about, lambda: app.push_screen(Menu(label, entries(app))), is_submenu=True)
