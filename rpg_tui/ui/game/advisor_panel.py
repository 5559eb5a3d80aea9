"""The advisor: an agent's Q-values beside the exact ones, or a notice in their place."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.content import Content

from rpg_tui.coach import agent_words
from rpg_tui.exact.agent import Agent
from rpg_tui.exact.solver import solve
from rpg_tui.game import words
from rpg_tui.game.rules import ACTIONS, State
from rpg_tui.ui.common.text import ACTION_COLOURS, FAINT, MUTED, Part, bar, centred, line, wrapped
from rpg_tui.ui.common.widgets import View


class Advice(NamedTuple):
    agent: Agent
    state: State
    caption: str
    reason: Content


class Notice(NamedTuple):
    lines: list[Part]
    is_alarm: bool = False


class AdvisorPanel(View[Advice | Notice]):
    DEFAULT_CLASSES = "panel"

    def changed(self, before: Advice | Notice | None, data: Advice | Notice) -> None:
        self.set_class(isinstance(data, Notice) and data.is_alarm, "-alarm")
        self.set_class(isinstance(data, Notice), "-notice")

    def draw(self, data: Advice | Notice) -> Iterator[Part]:
        width, height = self.size
        if isinstance(data, Notice):
            lines = [part for text in data.lines for part in wrapped(text, width)]
            yield from [""] * ((height - len(lines)) // 2)
            yield from (centred(part, width) for part in lines)
            return
        table = list(self._table(data))
        reason = data.reason
        while len(wrapped(reason, width)) > height - len(table) and ". " in reason.plain:
            reason = reason[: reason.plain.rindex(". ") + 1]  # rather a sentence less than half of one
        lines = wrapped(reason, width)
        yield from table[height < len(table) :]
        yield from [line()] * (height - len(lines) > len(table)) + lines

    def _table(self, advice: Advice) -> Iterator[Part]:
        agent, state, caption, _ = advice
        rules = agent.rules
        exact = solve(agent.rules)
        learned = agent.values(state)
        true = exact.values(state)
        columns = [
            ["learned", *agent_words.values(agent, state)],
            ["exact", *(words.amount(rules, q or 0) for q in true)],
            ["tries", *("–" if tries is None else words.short(tries) for tries in agent.tries(state))],
        ]
        cells = [[cell.rjust(max(map(len, column)) + 2) for cell in column] for column in columns]
        if agent is exact:  # it learned nothing, so one column says it all
            cells[0] = cells[2] = [""] * len(columns[0])
        if sum(len(column[0]) for column in cells) + 15 > self.size.width:  # long figures need the room
            cells[2] = [""] * len(columns[0])
        room = max(13, self.size.width - sum(len(column[0]) for column in cells) - 2)
        yield (f"{caption[:room]:<{room}}{cells[0][0]}{cells[1][0]}  {cells[2][0]}", MUTED)
        top = max(q or 0 for q in (*learned, *true)) or 1
        for action, q, row in zip(ACTIONS, learned, list(zip(*cells, strict=True))[1:], strict=True):
            chosen = action in agent.best(state)
            width = max(0, room - 13)
            yield line(
                ("★ " if chosen else "  ", "bold $success"),
                (f"{str(action).capitalize():<11}", "bold" if chosen else ""),
                ("╌" * width, FAINT) if q is None else (bar(q / top, width), ACTION_COLOURS[action]),
                (row[0], MUTED if q is None else "bold" if chosen else ""),
                row[1],
                (" ✓" if action in exact.best(state) else "  ", "$success"),
                (row[2], MUTED),
            )
