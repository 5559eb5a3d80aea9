"""The lines at the top and bottom of every screen."""

from collections.abc import Iterator

from textual.content import Content

from rpg_tui.game.rules import Rules, State
from rpg_tui.ui.widgets.view import FAINT, GOLD, Part, View, hint, line, spaced, spread

MOST_PIPS = 12


class TitleBar(View[tuple[Part, list[Part]]]):
    """A title, and notes on the right."""

    def draw(self, data: tuple[Part, list[Part]]) -> Iterator[Part]:
        title, notes = line(data[0]), data[1]
        room = max(1, self.size.width - title.cell_length - 2)
        yield spread(title, spaced(*notes).truncate(room, ellipsis=True), self.size.width)


class KeyBar(View[list[Content]]):
    """As many of the hints as fit, then help and quit."""

    def draw(self, data: list[Content]) -> Iterator[Part]:
        hints, always = list(data), spaced(hint("?", "Help", "question_mark"), hint("q", "Quit"))
        while hints and spaced(*hints, always).cell_length > self.size.width:
            hints.pop()
        yield spread(spaced(*hints), always, self.size.width)


def round_title(rules: Rules, state: State) -> Content:
    over = rules.is_over(state)
    now = state.round - over
    title = (f"Round {now} of {rules.rounds}", "bold")
    if rules.rounds > MOST_PIPS:
        return line(title)
    pip = ("✖ ", "$error") if state.health == 0 else ("● " if over else "◉ ", GOLD)
    return line(title, "  ", ("● " * (now - 1), GOLD), pip, ("○ " * (rules.rounds - now), FAINT))
