"""From a road's name or number to its rules. A number gets the first of its draws that is worth playing."""

from functools import lru_cache

from rpg_tui.exact.rules_of_thumb import is_worth_playing
from rpg_tui.game.roads import bundled_road, draws, road_id
from rpg_tui.game.rules import Rules


@lru_cache(maxsize=256)
def road(name: str | int) -> Rules:
    """A bundled road by its name, or a generated one by its number."""
    name = road_id(name)
    if name.isdecimal():
        return next(filter(is_worth_playing, draws(int(name))))
    return bundled_road(name).rules
