"""Advice: an AI's Q-values beside the exact ones, with a reason, or a notice in their place."""

from collections.abc import Iterator
from typing import NamedTuple

from rpg_tui.exact.agent import Agent
from rpg_tui.game.rules import State
from rpg_tui.ui.common.text import Part, centred, wrapped
from rpg_tui.ui.common.values_table import values_table
from rpg_tui.ui.common.widgets import View


class Advice(NamedTuple):
    agent: Agent
    state: State
    caption: str
    reason: str


class Notice(NamedTuple):
    lines: list[Part]
    is_alarm: bool = False


class AdvicePanel(View[Advice | Notice]):
    DEFAULT_CLASSES = "panel"

    def changed(self, data: Advice | Notice) -> None:
        self.set_class(isinstance(data, Notice) and data.is_alarm, "-alarm")

    def draw(self, data: Advice | Notice) -> Iterator[Part]:
        width, height = self.size
        if isinstance(data, Notice):
            yield from (centred(text, width) for text in data.lines)
            return
        heading, *rows = values_table(data.agent, data.state, width, data.caption)
        reason = wrapped(data.reason, width)
        if height > len(rows) + len(reason) or height == len(rows) + 1:
            yield heading
        yield from rows + reason
