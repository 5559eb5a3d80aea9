"""Watching the solver fill its table, with the backup of one state in numbers."""

from collections.abc import Iterator

from textual.widget import Widget

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.lookahead import look_ahead
from rpg_tui.game import words
from rpg_tui.game.rules import State
from rpg_tui.ui.common.text import Part, aligned, line, verb
from rpg_tui.ui.common.widgets import Lines
from rpg_tui.ui.lab.film_page import FilmPage
from rpg_tui.ui.lab.map_page import MAP_IDEAS


class SolverScreen(FilmPage):
    IDEAS = {
        "Backward induction": "The solver knows the odds, so it needs no episodes. It values the last round "
        "from what the game pays, and each earlier round from the one after it. That step is the Bellman "
        "equation. The lines show where the best move can lead; death is worth 0.",
        **MAP_IDEAS,
    }

    def body(self) -> Iterator[Widget]:
        self._backup = Lines(id="backup", classes="panel")
        self._backup.border_subtitle = "V(s) = max over the moves of the mean of V(s′)"
        yield from (self.map_view, self._backup)

    def draw(self) -> None:
        table = self.film.frame.agent
        state = self.value_map.cursor
        self.title_bar.show((("The solver: backward induction", "bold"), [self.pace]))
        self._backup.border_title = words.position(state).capitalize()
        moves = []
        backup: list[Part] = ["The solver has not come to this state yet."]
        if None not in table.values(state):
            moves = [(state, outcome) for outcome in table.rules.outcomes(state, table.best(state)[0])]
            backup = _backup(table, state)
        self.show_map(table, moves=moves)
        self._backup.show(backup)


def _backup(table: Agent, state: State) -> list[Part]:
    rows: list[list[Part]] = []
    for option in look_ahead(table.rules, state):
        terms = [words.figure(branch.value) for branch in option.branches]
        mean = f"= ({' + '.join(terms)}) / {len(terms)}" if len(terms) > 1 else "for sure"
        mark = "✓" if option.action in table.best(state) else ""
        rows.append([(mark, "$success"), verb(option.action), words.amount(table.rules, option.worth), mean])
    value = words.amount(table.rules, max(table.row(state)))
    return [
        "A move is worth the mean of the values that it can lead to.",
        *(row.rstrip() for row in aligned(rows, "<<><", gap=1)),
        line("The state is worth as much as its best move: ", (value, "bold")),
    ]
