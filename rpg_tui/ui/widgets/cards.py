"""The three action cards."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.message import Message

from rpg_tui.game import words
from rpg_tui.game.rules import Action, Rules, State
from rpg_tui.ui.widgets.view import ACTION_COLOURS, GOLD, MUTED, Part, View, line

FLAVOUR = ("Brave the wilds for loot.", "Toil to grow your purse.", "Lie low for a round.")


class Offer(NamedTuple):
    rules: Rules
    state: State
    mark: str  # beside the name: the agent's star, or nothing


class Card(View[Offer]):
    DEFAULT_CLASSES = "panel"

    class Chosen(Message):
        def __init__(self, action: Action) -> None:
            super().__init__()
            self.action = action

    def __init__(self, action: Action) -> None:
        super().__init__(id=str(action))
        self.action = action

    def on_click(self) -> None:
        self.post_message(self.Chosen(self.action))

    def changed(self, before: Offer | None, data: Offer) -> None:
        self.set_class("★" in data.mark, "-suggested")
        self._retitle()

    def on_resize(self) -> None:
        self._retitle()

    def _retitle(self) -> None:
        name, mark = str(self.action), self.data.mark if self.data else ""
        title = name.capitalize() if self.size.width >= 18 or self.action != Action.INVESTMENT else "Invest"
        self.border_title = line(
            (f"{name[0]} ", "bold $foreground"),
            (title, f"bold {ACTION_COLOURS[self.action]}"),
            (f" {mark}" if mark else "", "bold $success"),
        )

    def draw(self, data: Offer) -> Iterator[Part]:
        rules, state, _ = data
        outcomes = rules.outcomes(state, self.action)
        alive = [outcome for outcome in outcomes if outcome.health]
        roomy = self.size.height > 3
        if roomy:
            yield from ((FLAVOUR[self.action], f"italic {MUTED}"), "")
        yield self._change("health", state.health, [outcome.health for outcome in outcomes], "$foreground")
        yield self._change("gold", state.gold, [outcome.gold for outcome in alive or outcomes], GOLD)
        risk = rules.death_chance(state, self.action)
        yield (f"death {words.percent(risk)}{' ✖' if risk else ''}", "bold $error" if risk else MUTED)
        if roomy:
            yield from ("", self._rule(rules, outcomes))

    def _change(self, name: str, now: int, values: list[int], style: str) -> Part:
        """The fullest wording that fits."""
        ends = sorted({min(values), max(values)})
        exact, rough = "…".join(f"{end:,}" for end in ends), "…".join(map(words.short, ends))
        wordings = [f"{now:,} → {exact}", f"→ {exact}", exact, rough]
        if ends == [now]:
            wordings = [f"stays {now:,}", *wordings[2:]]
        text = next((each for each in wordings if len(name) + len(each) < self.size.width), rough)
        return line((f"{name} ", MUTED), (text, style))

    def _rule(self, rules: Rules, outcomes: list[State]) -> Part:
        if self.action == Action.INVESTMENT:
            return (f"−{rules.investment_cost:,} health, gold × {rules.multiplier}", MUTED)
        if self.action == Action.SAVE:
            return (f"−{rules.save_cost:,} health", MUTED)
        faces = [
            (f"[{roll}]", MUTED) if outcome.health else ("[✖]", "$error")
            for roll, outcome in zip(rules.die, outcomes, strict=True)
        ]
        rolls = line(("roll ", MUTED), *faces)
        return (
            rolls
            if rolls.cell_length <= self.size.width
            else (f"roll {rules.min_damage}…{rules.max_damage}", MUTED)
        )
