"""The AI playing on its own: its pace and its tally."""

from dataclasses import dataclass, field

from rpg_tui.exact.scoring import Score
from rpg_tui.game.game import Game

SECONDS_PER_MOVE = (2.0, 1.0, 0.5, 0.2, 0.03)
SPEEDS = ("slowest", "slow", "brisk", "fast", "fastest")


@dataclass
class Tally:
    """Totals over the games that an AI played alone, beside what it was exactly expected to get."""

    games: int = 0
    gold: int = 0
    result: float = 0
    deaths: int = 0
    expected_result: float = 0
    expected_deaths: float = 0

    def add(self, game: Game) -> None:
        self.games += 1
        self.gold += game.state.gold
        self.result += game.rules.payoff(game.state.gold)
        self.deaths += game.state.health == 0


@dataclass
class AutoPlay:
    is_on: bool = False
    travels: bool = False  # to a new road after each game
    speed: int = 1
    tally: Tally = field(default_factory=Tally)
    tallied: str = ""  # the AI whose games those are

    def change_speed(self, by: int) -> None:
        self.speed = min(max(self.speed + by, 0), len(SECONDS_PER_MOVE) - 1)

    def count(self, name: str, game: Game, score: Score) -> None:
        if name != self.tallied:
            self.tallied = name
            self.tally = Tally()
        self.tally.add(game)
        # Added up game by game, because the road may change, and a learning AI does.
        self.tally.expected_result += score.value
        self.tally.expected_deaths += score.death_rate
