"""The agent playing on its own: its pace and its tally."""

from dataclasses import dataclass

from rpg_tui.exact.scoring import Score
from rpg_tui.game.game import Game

SECONDS_PER_MOVE = (2.0, 1.0, 0.5, 0.2, 0.03)
SPEEDS = ("slowest", "slow", "brisk", "fast", "fastest")


@dataclass
class AutoPlay:
    is_on: bool = False
    for_one_game: bool = False
    speed: int = 1

    def start(self, for_one_game: bool = False) -> None:
        self.is_on = True
        self.for_one_game = for_one_game

    def stop(self) -> None:
        self.is_on = self.for_one_game = False

    @property
    def interval(self) -> float:
        return SECONDS_PER_MOVE[self.speed]

    def change_speed(self, by: int) -> None:
        self.speed = min(max(self.speed + by, 0), len(SECONDS_PER_MOVE) - 1)


@dataclass
class Tally:
    """Totals over the games that an agent played alone, beside what it was exactly expected to get."""

    games: int = 0
    result: float = 0
    deaths: int = 0
    expected_result: float = 0
    expected_deaths: float = 0

    def add(self, game: Game, score: Score) -> None:
        self.games += 1
        self.result += game.rules.payoff(game.state.gold)
        self.deaths += game.state.health == 0
        # Added up game by game, because a learning agent's expectation moves.
        self.expected_result += score.value
        self.expected_deaths += score.death_rate
