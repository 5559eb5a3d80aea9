"""The advisor: an agent's Q-values beside the exact ones, or a notice in their place."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.content import Content

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.solver import solve
from rpg_tui.game import words
from rpg_tui.game.rules import ACTIONS, State
from rpg_tui.ui.widgets.view import ACTION_COLOURS, FAINT, MUTED, Part, View, bar, line, wrapped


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

    def draw(self, data: Advice | Notice) -> Iterator[Part]:
        width, height = self.size
        if isinstance(data, Notice):
            lines = [part for text in data.lines for part in wrapped(text, width)]
            yield from [""] * ((height - len(lines)) // 2)
            yield from (line(" " * ((width - part.cell_length) // 2), part) for part in lines)
            return
        reason = wrapped(data.reason, width)
        heading, *rows = self._table(data)
        if height - len(reason) > len(rows):
            yield heading
        for row in rows:
            yield from (row, "") if height > 8 else (row,)
        yield from reason

    def _table(self, advice: Advice) -> Iterator[Part]:
        agent, state, caption, _ = advice
        rules, exact = agent.rules, solve(agent.rules)
        learned, true = agent.values(state), exact.values(state)
        columns = [
            ["learned", *("untried" if q is None else words.value(agent, q) for q in learned)],
            ["exact", *(words.amount(rules, q or 0) for q in true)],
            ["tries", *("–" if tries is None else words.short(tries) for tries in agent.tries(state))],
        ]
        cells = [[cell.rjust(max(map(len, column)) + 2) for cell in column] for column in columns]
        if agent is exact:  # it learned nothing, so one column says it all
            cells[0] = cells[2] = [""] * len(columns[0])
        room = max(0, self.size.width - sum(len(column[0]) for column in cells) - 2)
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
