"""Textual's list, driven by the keys of its screen."""

from textual.widgets import OptionList


class Choices(OptionList, can_focus=False):
    @property
    def place(self) -> int:
        return self.highlighted or 0

    def move(self, by: int) -> None:
        """Headings are stepped over."""
        places = [place for place, option in enumerate(self.options) if not option.disabled]
        if places:
            now = places.index(self.place) if self.place in places else 0
            self.highlighted = places[max(0, min(now + by, len(places) - 1))]
            if self.highlighted == places[0]:
                self.scroll_home(animate=False)

    def on_resize(self) -> None:
        self.call_after_refresh(self.scroll_to_highlight)
