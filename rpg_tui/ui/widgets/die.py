"""The die."""

from collections.abc import Iterator
from typing import NamedTuple

from rpg_tui.game.game import Game
from rpg_tui.game.rules import Action
from rpg_tui.ui.widgets.view import MUTED, Part, View

PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
TUMBLES = 6


class Throw(NamedTuple):
    die: range
    roll: int | None  # None unless the last move was an adventure
    moment: tuple[int, int]  # seed and round: the same roll twice is still two throws

    @classmethod
    def last_in(cls, game: Game) -> "Throw":
        rolled = bool(game.moves) and game.moves[-1].action == Action.ADVENTURE
        round_ = len(game.moves)
        return cls(game.rules.die, game.roll(round_) if rolled else None, (game.seed, round_))


class Die(View[Throw]):
    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "Die"

    def changed(self, before: Throw | None, data: Throw) -> None:
        if data.roll is not None:
            self.play_animation(0.35)

    def draw(self, data: Throw) -> Iterator[Part]:
        die, roll, _ = data
        if roll is None:
            face, style = ("     ", "  ?  ", "     "), MUTED
        else:
            turns_left = TUMBLES - int(self.progress * TUMBLES)
            shown = die[(die.index(roll) + 3 * turns_left) % len(die)]
            face = PIPS.get(shown, ("     ", f"{shown:^5}", "     "))
            style = MUTED if turns_left else "bold $accent"
        if self.size.height >= 5:
            yield from ((row, style) for row in ("╭───────╮", *(f"│ {row} │" for row in face), "╰───────╯"))
        elif self.size.height >= 3:
            yield from ((row, style) for row in face)
        else:
            yield ("?" if roll is None else f"[{roll}]", style)
