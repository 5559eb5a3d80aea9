"""Where a game is played."""

from typing import NamedTuple

from rpg_tui.coach.ranking import best_play_outcomes
from rpg_tui.exact.graph import graph_of
from rpg_tui.exact.lookahead import death_chances
from rpg_tui.exact.road_picker import road
from rpg_tui.game.dice import fresh_seed
from rpg_tui.game.roads import road_id
from rpg_tui.game.rules import Rules
from rpg_tui.play.rivals import rivals_on

SMALL_GAME = 20_000  # states


class Venue(NamedTuple):
    """Rules, and the name or number of their road if they have one."""

    rules: Rules
    road: str = ""

    @classmethod
    def of(cls, name: str | int) -> "Venue":
        return cls(road(name), road_id(name))

    def first_seed(self) -> int:
        return int(self.road) if self.road.isdecimal() else fresh_seed()

    def prepare(self, for_quest: bool = False) -> "Venue":
        """Does the work that grows with the rules, so that a screen need not."""
        graph = graph_of(self.rules)
        if graph.states > SMALL_GAME:
            for work in (death_chances, best_play_outcomes, *[rivals_on] * for_quest):
                work(graph)
        return self
