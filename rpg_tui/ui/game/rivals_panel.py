"""The rivals of a quest, as far as the player has got."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rpg_tui.exact.agent import Agent
from rpg_tui.game import words
from rpg_tui.game.game import Game
from rpg_tui.play.rivals import NAMES
from rpg_tui.ui.common.text import ACTION_COLOURS, GOLD, MUTED, Part, aligned, line, spaced, spread, verb
from rpg_tui.ui.common.widgets import View

MOST_LETTERS = 7


class Field(NamedTuple):
    agents: Sequence[Agent]  # none while they are learning
    games: Sequence[Game]
    assisted: bool


class RivalsPanel(View[Field]):
    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "Rivals on your dice: a ★ for each that you match in choices"

    def changed(self, before: Field | None, data: Field) -> None:
        others = "look-ahead, lab, " * (self.app.size.width >= 80)
        forfeit = ("You have had help, so this game earns no stars.", "$warning")
        self.border_subtitle = line(
            forfeit if data.assisted else f"Hints, {others}undo and AI moves forfeit the stars."
        )

    def draw(self, data: Field) -> Iterator[Part]:
        if not data.agents:
            yield from (line((f"{name:<12}", "bold"), ("learning the road…", MUTED)) for name in NAMES)
            return
        is_roomy = self.size.width >= 70
        who = [
            [
                (agent.name, "bold"),
                (f"{'learned from ' * is_roomy}{games_learned(agent)}", MUTED),
                self._moves(game),
            ]
            for agent, game in zip(data.agents, data.games, strict=True)
        ]
        standings: list[list[Part]] = [
            [f"{words.short(health)}♥", (f"{words.short(gold)} gold", GOLD)]
            if health
            else ["", ("✖ died", "$error")]
            for _, health, gold in (game.state for game in data.games)
        ]
        for left, right in zip(aligned(who, "<<<"), aligned(standings, ">>"), strict=True):
            yield spread(left.truncate(self.size.width - right.cell_length - 1), right, self.size.width)

    def _moves(self, game: Game) -> Part:
        """The latest in full, and a letter for each before it."""
        if not game.moves:
            return ("moves after you", f"italic {MUTED}")
        *earlier, last = (move.action for move in game.moves)
        if self.size.width >= 120 and len(earlier) <= MOST_LETTERS:
            return spaced(
                *(line(verb(action)).pad_right(9 - len(words.VERBS[action])) for action in (*earlier, last))
            )
        return spaced(*((str(a)[0], ACTION_COLOURS[a]) for a in earlier[-MOST_LETTERS:]), verb(last), gap=" ")


def games_learned(agent: Agent) -> str:
    return words.counted((agent.settings and agent.settings.episodes) or 0, "game")
