"""What is kept of a finished game."""

from typing import Literal, NamedTuple

from rpg_tui.game.game import Game
from rpg_tui.game.rules import Action

Outcome = Literal["won", "lost", "drawn"]


class Turn(NamedTuple):
    by_agent: bool
    suggested: tuple[Action, ...]  # the agent's choice at the time, shown or not


class Duel(NamedTuple):
    rival: str
    outcome: Outcome


class Record(NamedTuple):
    game: Game
    turns: tuple[Turn, ...]
    agent: str
    assisted: bool
    duel: Duel | None
    finished: str  # ISO 8601, with the UTC offset

    @property
    def by_player(self) -> bool:
        return not all(turn.by_agent for turn in self.turns)
