"""The end of a game: the score, or a skull."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Digits

from rpg_tui.coach.ranking import rank_line
from rpg_tui.game import words
from rpg_tui.game.game import Game
from rpg_tui.game.rules import Action
from rpg_tui.play.duel import DuelResult, Rival
from rpg_tui.ui.widgets.view import GOLD, MUTED, Lines, Part, line

SKULL: list[Part] = ["▄███████▄", "█▄ ▐█▌ ▄█", " ▀█▀█▀█▀"]
LONGEST_IN_DIGITS = 5


class Finale(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self._digits, self._skull, self._text = Digits(), Lines(id="skull"), Lines()
        self._shown: Game | None = None

    def compose(self) -> ComposeResult:
        self._skull.show(SKULL)
        yield from (self._digits, self._skull, self._text)

    def show(self, game: Game, who: str, last_line: Part) -> None:
        rules, (before, _, after) = game.rules, game.moves[-1]
        dead = after.health == 0
        self.set_class(dead, "-dead")
        self._digits.display = not dead and len(str(after.gold)) <= LONGEST_IN_DIGITS
        self._digits.update(str(after.gold))
        self._skull.display = dead
        if dead:
            title = f"{who} died"
            loss = f": {before.gold:,} gold lost" if before.gold else ""
            headline = (f"{_cause_of_death(game)}{loss}.", "bold $error")
        else:
            title = f"{who} made it home"
            if rules.target is not None:
                title = "Target reached!" if after.gold >= rules.target else "Short of the target"
            headline = (f"{after.gold:,} gold, with {after.health:,} health left.", f"bold {GOLD}")
        self.border_title = title
        self._text.show([headline, (rank_line(rules, after.gold), MUTED), last_line])
        if game != self._shown and self.app.animation_level != "none":
            self.styles.text_opacity = 0.4
            self.styles.animate("text_opacity", 1.0, duration=0.4)
        self._shown = game


def _cause_of_death(game: Game) -> str:
    before, action, _ = game.moves[-1]
    if all(game.rules.death_chance(before, each) == 1 for each in Action):
        return f"No health left for round {before.round}"
    if action == Action.ADVENTURE:
        return f"A roll of {game.roll(before.round)} was fatal"
    return f"{words.DOING[action].capitalize()} was fatal"


def duel_line(result: DuelResult, rival: Rival) -> Part:
    """Who won, and who chose better, which need not be the same side."""
    score = f"{rival.game.state.gold:,}"
    verdict = {
        "won": (f"You beat {rival.name}'s {score}", "bold $success"),
        "lost": (f"{rival.name} wins with {score}", "bold $error"),
        "drawn": ("A draw", "bold"),
    }[result.outcome]
    chooser = {"won": "you chose better", "lost": "it chose better", "drawn": "you chose equally well"}
    upset = {result.outcome, result.choices} == {"won", "lost"}
    return line(verdict, f", {'but' if upset else 'and'} {chooser[result.choices]}.")
