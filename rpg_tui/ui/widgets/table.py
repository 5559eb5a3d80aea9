"""The game table: the widgets that show one position, in a game or in practice."""

from collections.abc import Mapping

from textual.containers import Horizontal

from rpg_tui.exact.solver import exact_value
from rpg_tui.game.rules import ACTIONS, Action, Rules, State
from rpg_tui.ui.widgets.cards import Card, Offer
from rpg_tui.ui.widgets.vitals import GoldPanel, HealthPanel, Vitals


class VitalsRow(Horizontal):
    def __init__(self, rules: Rules) -> None:
        self._rules, self._panels = rules, (HealthPanel(), GoldPanel())
        self._full_purse = rules.target or 1.5 * exact_value(rules, rules.start)
        super().__init__(*self._panels, id="vitals")

    def show(self, before: State, now: State) -> None:
        for panel in self._panels:
            panel.show(Vitals(self._rules, before, now, self._full_purse))


class CardsRow(Horizontal):
    def __init__(self, rules: Rules) -> None:
        self._rules, self._cards = rules, [Card(action) for action in ACTIONS]
        super().__init__(*self._cards, id="cards")

    def show(self, state: State, marks: Mapping[Action, str]) -> None:
        for card in self._cards:
            card.show(Offer(self._rules, state, marks.get(card.action, "")))
