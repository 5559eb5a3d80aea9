"""The road: a tile for each round, with the terms that differ there."""

from collections.abc import Iterator
from typing import NamedTuple

from rpg_tui.game import words
from rpg_tui.game.game import Move
from rpg_tui.game.rules import ACTIONS, ADVENTURE, INVESTMENT, SAVE, Action, Rules
from rpg_tui.game.terms import Terms
from rpg_tui.ui.common.keys import hint
from rpg_tui.ui.common.text import ACTION_COLOURS, FAINT, GOLD, MUTED, Part, centred, line, spaced, verb
from rpg_tui.ui.common.widgets import View
from rpg_tui.ui.game.keys import ROAD
from rpg_tui.ui.game.story import place_picture

TILE = 14
ROWS_FOR_PICTURES = 6


class Journey(NamedTuple):
    rules: Rules
    round: int  # the one to mark
    moves: tuple[Move, ...] = ()
    title: str = ""
    scrolls: bool = True  # by its keys


class RoadStrip(View[Journey]):
    DEFAULT_CLASSES = "panel"

    _ahead = 0  # tiles scrolled by hand

    def scroll_road(self, by: int) -> None:
        self._ahead = self._first(self._ahead + by) - self._usual_first
        self._retitle()
        self.refresh()

    def changed(self, before: Journey | None, data: Journey) -> None:
        self._ahead = 0
        self.set_class(
            any(len(_changes(data.rules, round_)) > 2 for round_ in dict(data.rules.road)), "-crowded"
        )
        self._retitle()

    def on_resize(self) -> None:
        self._retitle()

    def on_mouse_scroll_down(self) -> None:
        self.scroll_road(1)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_road(-1)

    def draw(self, data: Journey) -> Iterator[Part]:
        first = self._first(self._ahead)
        count = self._count
        tiles = [self._tile(data, round_) for round_ in range(first, first + count)]
        width = (self.size.width - count + 1) // count
        for row in range(self.size.height):
            yield line(("│", FAINT)).join(
                centred(tile[row] if row < len(tile) else "", width) for tile in tiles
            )

    def _tile(self, data: Journey, round_: int) -> list[Part]:
        rules = data.rules
        name = f"{round_} {data.rules.terms(round_).place}".strip()
        is_past = round_ < data.round
        heading = (
            (f"▶ {name}", f"bold {GOLD}") if round_ == data.round else (name, MUTED if is_past else "bold")
        )
        picture = place_picture(rules, round_).rows(False) if self.size.height >= ROWS_FOR_PICTURES else []
        picture = [line((row.plain, FAINT)) for row in picture] if is_past else picture
        if round_ > len(data.moves):
            return [heading, *picture, *(_changes(rules, round_) or [("as usual", FAINT)] * bool(rules.road))]
        _, action, (_, health, gold) = data.moves[round_ - 1]
        standing = (
            (f"{words.short(health)}♥ {words.short(gold)} gold", MUTED) if health else ("✖ died", "$error")
        )
        return [heading, *picture, verb(action), standing]

    @property
    def _count(self) -> int:
        return max(1, min(self.data.rules.rounds if self.data else 1, (self.size.width + 1) // (TILE + 1)))

    @property
    def _usual_first(self) -> int:
        return self._within(self.data.round if self.data else 1)

    def _first(self, ahead: int) -> int:
        return self._within(self._usual_first + ahead)

    def _within(self, first: int) -> int:
        return max(1, min(first, (self.data.rules.rounds if self.data else 1) - self._count + 1))

    def _retitle(self) -> None:
        if self.data is None:
            return
        rules = self.data.rules
        first = self._first(self._ahead)
        hidden = rules.rounds - (first + self._count - 1)
        beyond = f"{'‹ ' * (first > 1)}{f'{hidden} more ›' if hidden else 'earlier'}"
        more = hint(ROAD[0], beyond) if self.data.scrolls else line(beyond)
        goal = line(self.data.title or words.goal(rules))
        if self._count < rules.rounds:
            goal = spaced(goal.truncate(max(1, self.size.width - more.cell_length - 6), ellipsis=True), more)
        self.border_title = goal
        self.border_subtitle = line(
            "Usually: ", ", ".join(" ".join(_terms(rules.usual_terms, a)) for a in ACTIONS)
        )


def _changes(rules: Rules, round_: int) -> list[Part]:
    """Two lines for an action if it is the only one to change, and otherwise one."""
    terms = rules.terms(round_)
    changed = [action for action in ACTIONS if _terms(terms, action) != _terms(rules.usual_terms, action)]
    if len(changed) == 1:
        return [(text, ACTION_COLOURS[changed[0]]) for text in _terms(terms, changed[0])]
    return [(_briefly(terms, action), ACTION_COLOURS[action]) for action in changed]


def _terms(terms: Terms, action: Action) -> list[str]:
    if action == ADVENTURE:
        least, most = (terms.gold_per_damage * roll for roll in (terms.min_damage, terms.max_damage))
        return [f"adventure {_damage(terms)}", f"pays {words.span(least, most)}"]
    if action == INVESTMENT:
        return [f"invest ×{terms.multiplier}", f"costs {terms.investment_cost:,}♥"]
    if not terms.save_cost:
        return ["save is free"]
    return [f"save {'heals' if terms.save_cost < 0 else 'costs'} {abs(terms.save_cost):,}♥"]


def _briefly(terms: Terms, action: Action) -> str:
    if action == ADVENTURE:
        return f"adv. {_damage(terms)} ×{terms.gold_per_damage}"
    return (
        _terms(terms, SAVE)[0] if action == SAVE else f"invest {terms.investment_cost}♥ ×{terms.multiplier}"
    )


def _damage(terms: Terms) -> str:
    return f"{words.span(terms.min_damage, terms.max_damage)}♥"
