"""The places that roads are drawn from. Each changes one or two things about the classic round.

A change here changes every numbered and dated road, and with it the results that friends compare.
"""

from typing import Any

PLACES: dict[str, dict[str, Any]] = {
    "Meadow": {"max_damage": 3},
    "Forest": {"max_damage": 4, "gold_per_damage": 15},
    "Swamp": {"min_damage": 3, "gold_per_damage": 5},
    "Mine": {"gold_per_damage": 20},
    "Cave": {"min_damage": 2, "max_damage": 7, "gold_per_damage": 20},
    "Volcano": {"min_damage": 4, "max_damage": 8, "gold_per_damage": 30},
    "Inn": {"save_cost": -2},
    "Spring": {"save_cost": -4},
    "Desert": {"investment_cost": 4, "save_cost": 2},
    "Harbour": {"investment_cost": 1},
    "Market": {"investment_cost": 2, "multiplier": 2},
    "Tower": {"investment_cost": 6, "multiplier": 3},
}
