"""The base of every widget that draws data, its plainest forms, and a list to choose from."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from rpg_tui.ui.common.text import Part, aligned, at_both_ends, line, spaced, stacked

Data = TypeVar("Data")


class View(Widget, Generic[Data]):
    """Draws the data that it was last shown, and redraws only when that changes.

    Content compares by its text alone, so a change of style needs a change of text to be seen.
    """

    data: Data | None = None
    progress = reactive(1.0)  # of the running animation

    def show(self, data: Data) -> None:
        if data != self.data:
            self.changed(data)
            self.data = data
            self.refresh()

    def changed(self, data: Data) -> None:
        """The place to set titles and start animations. `self.data` is still what was shown before."""

    def draw(self, data: Data) -> Iterable[Part]:
        raise NotImplementedError

    def render(self) -> Content:
        return stacked(() if self.data is None else self.draw(self.data))

    def play_animation(self, seconds: float) -> None:
        """Decoration only: the data is already in place, so no key ever waits for it."""
        if self.app.animation_level != "none":
            self.progress = 0.0
            self.animate("progress", 1.0, duration=seconds, easing="linear")


class Lines(View[list[Part]]):
    def changed(self, data: list[Part]) -> None:
        self.refresh(layout=len(self.data or ()) != len(data) or self.styles.text_wrap == "wrap")

    def draw(self, data: list[Part]) -> list[Part]:
        return data


class TitleBar(View[tuple[Part, list[Part]]]):
    """A title, and notes on the right: as many of the first as there is room for."""

    def draw(self, data: tuple[Part, list[Part]]) -> Iterator[Part]:
        title = line(data[0])
        notes = list(data[1])
        room = max(1, self.size.width - title.cell_length - 2)
        while len(notes) > 1 and spaced(*notes).cell_length > room:
            notes.pop()
        yield at_both_ends(title, spaced(*notes).truncate(room, ellipsis=True), self.size.width)


class Choices(OptionList, can_focus=False):
    """Textual's list, driven by the keys of its screen. Rows count only the options that can be chosen."""

    _table: object = None

    @property
    def _enabled(self) -> list[int]:
        return [index for index, option in enumerate(self.options) if not option.disabled]

    @property
    def row(self) -> int:
        return 0 if self.highlighted is None else self._enabled.index(self.highlighted)

    def go_to(self, row: int) -> None:
        if enabled := self._enabled:
            self.highlighted = enabled[max(0, min(row, len(enabled) - 1))]
        if row <= 0:
            self.scroll_home(animate=False)

    def show_table(self, rows: Sequence[Sequence[Part]], sides: str, gap: int, choosable: int = 0) -> None:
        """The first row is a heading. If `choosable` is given, only so many after it can be chosen."""
        if (rows, gap) != self._table:
            self._table = (rows, gap)
            chosen = self.highlighted
            enabled = range(1, 1 + (choosable or len(rows)))
            lines = enumerate(aligned(rows, sides, gap))
            self.set_options(Option(text, disabled=index not in enabled) for index, text in lines)
            self.highlighted = chosen

    def on_resize(self) -> None:
        self.call_after_refresh(self.scroll_to_highlight)
