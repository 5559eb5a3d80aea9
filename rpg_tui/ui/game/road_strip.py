"""The road: a tile for each round, with the terms that differ there."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from rpg_tui.game import words
from rpg_tui.game.game import Move
from rpg_tui.game.rules import ACTIONS, ADVENTURE, INVESTMENT, SAVE, Action, Rules
from rpg_tui.game.terms import Terms
from rpg_tui.play.reports import changed_actions, terms_of
from rpg_tui.ui.common.text import ACTION_COLOURS, FAINT, GOLD, MUTED, Part, centred, line, verb
from rpg_tui.ui.common.widgets import View
from rpg_tui.ui.game.story import place_picture

NARROW_TILE = 8  # columns: the eight rounds of the longest campaign road fit into 80
WIDE_TILE = 14
SHORT_VERBS = ("adv.", "invest", "save")


class Journey(NamedTuple):
    rules: Rules
    round: int  # the one to mark
    width: int  # with the frame
    moves: tuple[Move, ...] = ()
    has_pictures: bool = False


class RoadStrip(View[Journey]):
    DEFAULT_CLASSES = "panel"

    _first = 1  # the round at the left edge, as far as the road's length allows

    def scroll_road(self, by: int) -> None:
        self._first += by
        self.refresh(layout=True)

    def changed(self, data: Journey) -> None:
        self._first = data.round
        usual = data.rules.usual_terms
        self.border_title = words.goal(data.rules)
        self.border_subtitle = "Usually: " + ", ".join(" ".join(terms_of(usual, each)) for each in ACTIONS)
        if data.width < 80:
            self.border_subtitle = "Else: " + ", ".join(_in_brief(usual, "inv."))
        self.refresh(layout=True)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_road(1)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_road(-1)

    def draw(self, data: Journey) -> Iterator[Part]:
        room = data.width - 1
        count = max(1, min(data.rules.rounds, room // (NARROW_TILE + 1)))
        widths = [(room + extra) // count - 1 for extra in range(count)]
        self._first = max(1, min(self._first, data.rules.rounds - count + 1))
        last = self._first + count - 1
        tiles = [_tile(data, round_, widths[0]) for round_ in range(self._first, last + 1)]
        for row in zip_longest(*tiles, fillvalue=""):
            yield line(("│", FAINT)).join(map(centred, row, widths))
        if count < data.rules.rounds:
            yield centred(
                (f"Rounds {self._first} to {last} of {data.rules.rounds}; ↑↓ scroll", MUTED), room - 1
            )


def _tile(journey: Journey, round_: int, width: int) -> list[Part]:
    rules = journey.rules
    place = rules.terms(round_).place
    is_wide = width >= WIDE_TILE
    name = f"{round_} {place}".strip() if is_wide or not place else place
    rows: list[Part] = [(name, MUTED if round_ < journey.round else "bold")]
    if round_ == journey.round:
        rows = [(f"▶ {name}" if is_wide else f"▶{name}", f"bold {GOLD}")]
    if journey.has_pictures and is_wide:
        picture = place_picture(rules, round_)
        rows += (picture._replace(colour=FAINT) if round_ < journey.round else picture).rows(large=False)
    if round_ > len(journey.moves):
        return rows + _changes(rules, round_, is_wide)
    _, action, (_, health, gold) = journey.moves[round_ - 1]
    standing = f"{words.short(health)}♥ {words.short(gold)}{' gold' if is_wide else ''}"
    played = verb(action) if is_wide else (SHORT_VERBS[action], ACTION_COLOURS[action])
    return [*rows, played, (standing, MUTED) if health else ("✖ died", "$error")]


def _changes(rules: Rules, round_: int, is_wide: bool) -> list[Part]:
    """All terms of an action if no other changes, and otherwise a line for each changed term."""
    terms = rules.terms(round_)
    changed = changed_actions(rules, round_)
    if is_wide and len(changed) == 1:
        return [(text, ACTION_COLOURS[changed[0]]) for text in terms_of(terms, changed[0])]
    if not changed and rules.road:
        return [("as usual", FAINT)]
    invest = "invest" if is_wide else "inv."
    usual = _in_brief(rules.usual_terms, invest)
    return [
        (text, ACTION_COLOURS[action])
        for text, action in _in_brief(terms, invest).items()
        if text not in usual
    ]


def _in_brief(terms: Terms, invest: str) -> dict[str, Action]:
    return {
        f"roll {words.span(terms.min_damage, terms.max_damage)}": ADVENTURE,
        f"{terms.gold_per_damage} per ♥": ADVENTURE,
        f"{invest} ×{terms.multiplier}": INVESTMENT,
        f"{invest} {terms.investment_cost}♥": INVESTMENT,
        f"{'heals' if terms.save_cost < 0 else 'save'} {abs(terms.save_cost)}♥": SAVE,
    }
