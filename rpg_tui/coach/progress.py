"""How far the player has come: the streak, the days played and the campaign."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from rpg_tui.game import clock
from rpg_tui.game.roads import Bundled, campaign, own_seed, road_id
from rpg_tui.storage.record import Record


def default_ai(road: str) -> str:
    """Whom a quest is played against for the record: the network, if the road is a numbered or dated one."""
    return "q" if own_seed(road) is None else "net"


def todays_road() -> str:
    return road_id(clock.today())


def is_today_played(records: Iterable[Record]) -> bool:
    return first_finished(records, todays_road()) is not None


def streaks(records: Iterable[Record], today: date) -> tuple[int, int]:
    """The present streak and the best. Until today's quest is finished, the present one ends yesterday."""
    ending_on: dict[date, int] = {}
    for day in sorted({record.day for record in records if record.day and not record.given_up}):
        ending_on[day] = 1 + ending_on.get(day - timedelta(1), 0)
    present = ending_on.get(today) or ending_on.get(today - timedelta(1), 0)
    return present, max(ending_on.values(), default=0)


def first_finished(records: Iterable[Record], road: str) -> Record | None:
    """The first finished quest on a dated or numbered road with its own dice.

    Today's road counts only if it was begun today, so one who played it ahead can still keep their streak.
    """
    seed = own_seed(road)
    tries = [record for record in records if record.road == road and record.seed == seed]
    if road == todays_road():
        tries = [record for record in tries if record.day]
    return next((record for record in tries if not record.given_up and record.is_readable), None)


def best_stars(records: Iterable[Record], roads: Iterable[Bundled] = ()) -> dict[str, int]:
    """For each of the roads in turn, which by default are the campaign's."""
    stars = {road.name: 0 for road in roads or campaign()}
    for record in records:
        if record.road in stars:
            stars[record.road] = max(stars[record.road], record.stars or 0)
    return stars


def next_road(records: Sequence[Record]) -> str:
    """The campaign's first road without a star or, once all have one, the first with the fewest."""
    stars = best_stars(records)
    return min(stars, key=stars.__getitem__)
