"""The moves so far: the player's, and the rival's in a duel."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.content import Content

from rpg_tui.coach import words
from rpg_tui.coach.grading import grade
from rpg_tui.coach.record import Turn
from rpg_tui.game.game import Game, Move
from rpg_tui.ui.widgets.view import (
    ACTION_COLOURS,
    GOLD,
    MUTED,
    Part,
    View,
    grade_mark,
    line,
    spread,
    wrapped,
)

VERBS = ("adventure", "invest", "save")
USUAL_LENGTH = len("1 You adventure: −5 health, +50 gold")


class Story(NamedTuple):
    game: Game
    turns: tuple[Turn, ...]
    with_verdicts: bool


class GameLog(View[Story]):
    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "This game"

    def draw(self, data: Story) -> Iterator[Part]:
        game, turns, with_verdicts = data
        if not turns:
            goal = "all the gold you can" if game.rules.target is None else f"{game.rules.target:,} gold"
            opening = f"Win {goal} in {words.counted(game.rules.rounds, 'round')}; die and you lose it all."
            yield from wrapped((f"{opening} Press a, i or s, or click a card.", MUTED), self.size.width)
        recent = list(zip(game.moves, turns, strict=True))[-max(1, self.size.height) :]
        told = [_told(move, turn) for move, turn in recent]
        # The choice of wording allows for any later move, so that it does not change from round to round.
        room = self.size.width - max([USUAL_LENGTH, *(each.cell_length for each in told)])
        for text, (move, turn) in zip(told, recent, strict=True):
            yield spread(text, _note(game, move, turn, room) if with_verdicts else "", self.size.width)


class RivalPanel(View[Game]):
    DEFAULT_CLASSES = "panel"

    def draw(self, data: Game) -> Iterator[Part]:
        if not data.moves:
            yield from wrapped(("Same dice as yours. It moves once you have.", MUTED), self.size.width)
        for before, action, after in data.moves[-max(1, self.size.height) :]:
            standing = line(f"♥{words.short(after.health)}", (f"{words.short(after.gold):>5}", GOLD))
            told = line((f"{before.round} ", MUTED), (VERBS[action], ACTION_COLOURS[action]))
            yield spread(told, standing if after.health else ("✖ died", "bold $error"), self.size.width)


def _told(move: Move, turn: Turn) -> Content:
    before, action, after = move
    who, verb = ("AI ", f"{VERBS[action]}s") if turn.by_agent else ("You ", VERBS[action])
    gain = after.gold - before.gold
    outcome = line(
        f"{words.signed(after.health - before.health)} health",
        (f", {words.signed(gain)} gold", GOLD) if gain else "",
    )
    death = ("✖ dead", "bold $error")
    return line(
        (f"{before.round} ", MUTED),
        who,
        (verb, ACTION_COLOURS[action]),
        ": ",
        outcome if after.health else death,
    )


def _note(game: Game, move: Move, turn: Turn, room: int) -> Content:
    """The agent's view and the solver's grade, as far as there is room."""
    verdict = grade(game.rules, move.before, move.action)
    agent = "agent agrees" if move.action in turn.suggested else f"agent: {words.briefly(turn.suggested)}"
    if room < 22 or turn.by_agent:
        return grade_mark(verdict, with_name=room >= 14)
    graded = grade_mark(verdict, with_name=room >= 34)
    return line((agent, MUTED), graded.pad_left((15 if room >= 34 else 3) - graded.cell_length))
