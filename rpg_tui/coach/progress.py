"""The streak, and the stars of the campaign."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from rpg_tui.game.roads import campaign
from rpg_tui.storage.record import QuestResult


def streak(quests: Sequence[QuestResult], today: date) -> int:
    """Consecutive days whose first try was finished. Until today's is, they count back from yesterday."""
    finished = {quest.day: quest.share_lost is not None for quest in reversed(quests)}
    day = today if finished.get(today) else today - timedelta(1)
    days = 0
    while finished.get(day - timedelta(days)):
        days += 1
    return days


def best_stars(quests: Iterable[QuestResult]) -> dict[str, int]:
    """By road."""
    return {quest.road: quest.stars for quest in sorted(quests, key=lambda quest: quest.stars)}


def open_roads(quests: Iterable[QuestResult]) -> list[str]:
    """The campaign as far as it is open: a star opens the next road."""
    stars = best_stars(quests)
    names = [road.name for road in campaign()]
    return names[: 1 + next((place for place, name in enumerate(names) if not stars.get(name)), len(names))]


def next_road(quests: Sequence[QuestResult]) -> str:
    """The first without a star or, once all have one, the first with the fewest."""
    stars = best_stars(quests)
    return min(open_roads(quests), key=lambda name: stars.get(name, 0))
