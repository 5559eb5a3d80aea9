"""A game in progress."""

from typing import NamedTuple

from rpg_tui.game import dice
from rpg_tui.game.rules import ADVENTURE, Action, Rules, State


class Move(NamedTuple):
    before: State
    action: Action
    after: State


class Game(NamedTuple):
    """Immutable: playing or rewinding gives a new game on the same dice."""

    rules: Rules
    seed: int
    moves: tuple[Move, ...] = ()

    @property
    def state(self) -> State:
        return self.moves[-1].after if self.moves else self.rules.start

    @property
    def is_over(self) -> bool:
        return self.rules.is_over(self.state)

    def roll(self, round_: int, action: Action = ADVENTURE) -> int:
        return dice.roll(self.rules.rolls(round_, action), self.seed, round_)

    def play(self, action: Action) -> "Game":
        state = self.state
        if self.rules.is_over(state):
            raise ValueError("The game is over.")
        roll = self.roll(state.round, action)
        move = Move(state, action, self.rules.after(state, action, roll))
        return Game(self.rules, self.seed, (*self.moves, move))

    def rewound(self, moves: int) -> "Game":
        """The game as it stood after its first `moves` moves."""
        return Game(self.rules, self.seed, self.moves[:moves])
