"""The moves so far: the player's, and the rival's in a duel."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.content import Content

from rpg_tui.coach.grading import grade
from rpg_tui.game import words
from rpg_tui.game.game import Game, Move
from rpg_tui.storage.record import Turn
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
            rounds = words.counted(game.rules.rounds, "round")
            opening = f"Press a, i or s. Win {goal} in {rounds}; die and you lose it all."
            yield from wrapped((opening, MUTED), self.size.width)
        recent = list(zip(game.moves, turns, strict=True))[-max(1, self.size.height) :]
        told = [_told(move, turn) for move, turn in recent]
        # The wording allows for any later move, so that it does not change from round to round.
        column = max([USUAL_LENGTH, *(each.cell_length for each in told)]) + 1
        room = self.size.width - column
        for text, (move, turn) in zip(told, recent, strict=True):
            if with_verdicts and room >= 2:
                graded = grade_mark(
                    grade(game.rules, move.before, move.action), room >= 34 or 13 <= room < 20
                )
                text = line(text.pad_right(column - text.cell_length), graded)
            yield spread(
                text, _agents_view(move, turn) if with_verdicts and room >= 20 else "", self.size.width
            )


class RivalPanel(View[Game]):
    DEFAULT_CLASSES = "panel"

    def draw(self, data: Game) -> Iterator[Part]:
        if not data.moves:
            yield from wrapped(("Same dice as yours. It moves once you have.", MUTED), self.size.width)
        for before, action, after in data.moves[-max(1, self.size.height) :]:
            standing = line(f"♥{words.short(after.health)}", (f" {words.short(after.gold):>3}", GOLD))
            told = line((f"{before.round} ", MUTED), (VERBS[action], ACTION_COLOURS[action]))
            standing = standing if after.health else line(("✖ died", "bold $error"))
            yield spread(told.truncate(self.size.width - standing.cell_length - 1), standing, self.size.width)


def _told(move: Move, turn: Turn) -> Content:
    before, action, after = move
    who, verb = ("AI ", f"{VERBS[action]}s") if turn.by_agent else ("You ", VERBS[action])
    gain = after.gold - before.gold
    outcome = line(
        f"−{before.health - after.health:,} health",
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


def _agents_view(move: Move, turn: Turn) -> Part:
    if turn.by_agent:
        return ""
    return (
        "agent agrees" if move.action in turn.suggested else f"agent: {words.briefly(turn.suggested)}",
        MUTED,
    )
