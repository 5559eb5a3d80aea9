"""The end of a game: the gold or a skull, and what to make of it."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Digits

from rpg_tui.game import words
from rpg_tui.game.game import Game
from rpg_tui.game.rules import ADVENTURE
from rpg_tui.game.survival import is_doomed
from rpg_tui.ui.common.text import GOLD, Part
from rpg_tui.ui.common.widgets import Lines

SKULL: list[Part] = ["▄███████▄", "█▄ ▐█▌ ▄█", " ▀█▀█▀█▀"]
LONGEST_IN_DIGITS = 4


class Finale(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self._digits = Digits()
        self._skull = Lines(id="skull")
        self._text = Lines()

    def compose(self) -> ComposeResult:
        self._skull.show(SKULL)
        yield from (self._digits, self._skull, self._text)

    def show(self, game: Game, who: str, *remarks: Part) -> None:
        rules = game.rules
        _, health, gold = game.state
        is_roomy = self.app.size.width >= 80
        self.set_class(not health, "-dead")
        self._digits.display = is_roomy and health > 0 and len(str(gold)) <= LONGEST_IN_DIGITS
        self._digits.update(str(gold))
        self._skull.display = is_roomy and not health
        self.border_title = f"{who} made it home" if health else f"{who} died"
        if health and rules.target is not None:
            self.border_title = "Target reached!" if gold >= rules.target else "Short of the target"
        self._text.show([headline(game), *remarks])


def headline(game: Game) -> Part:
    _, health, gold = game.state
    if health and gold < (game.rules.target or 0):
        return (f"{gold:,} gold, short of the target of {game.rules.target:,}.", "bold $error")
    if health:
        return (f"{gold:,} gold, with {health:,} health left.", f"bold {GOLD}")
    purse = game.moves[-1].before.gold
    return (f"{_cause_of_death(game)}{f': {purse:,} gold lost' if purse else ''}.", "bold $error")


def _cause_of_death(game: Game) -> str:
    """The move that sealed it, which need not be the last."""
    if is_doomed(game.rules, game.rules.start):
        return "There was no way home"
    before, action, _ = next(move for move in game.moves if is_doomed(game.rules, move.after))
    cause = (
        f"A roll of {game.roll(before.round)}" if action == ADVENTURE else words.DOING[action].capitalize()
    )
    return f"{cause} in round {before.round} was fatal"
