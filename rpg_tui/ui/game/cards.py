"""The three cards, each with what its move would do."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.content import Content

from rpg_tui.game import words
from rpg_tui.game.rules import ADVENTURE, Action, Rules, State
from rpg_tui.game.survival import doom, health_to_be_sure, is_doomed
from rpg_tui.ui.common.text import ACTION_COLOURS, GOLD, MUTED, Part, first_that_fits, line, spaced
from rpg_tui.ui.common.widgets import View
from rpg_tui.ui.game.keys import MOVES


class Offer(NamedTuple):
    rules: Rules
    state: State
    mark: str  # beside the name, if it is the AI's choice or a best move


class MoveCard(View[Offer]):
    DEFAULT_CLASSES = "panel"

    def __init__(self, action: Action) -> None:
        super().__init__(id=str(action))
        self.action = action

    def on_click(self) -> None:
        self.app.simulate_key(MOVES[self.action].key)

    def changed(self, data: Offer) -> None:
        self.set_class(bool(data.mark), "-suggested")
        binding = MOVES[self.action]
        self.border_title = spaced(
            (binding.key, "bold $foreground"),
            (binding.description, f"bold {ACTION_COLOURS[self.action]}"),
            (data.mark, "bold $success"),
            gap=" ",
        )
        terms = data.rules.terms(data.state.round)
        pay = f"{words.short(terms.gold_per_damage)} gold per ♥"
        self.border_subtitle = (pay, f"gold × {terms.multiplier}", "keep your gold")[self.action]

    def draw(self, data: Offer) -> Iterator[Part]:
        rules, state, _ = data
        outcomes = rules.outcomes(state, self.action)
        alive = [outcome for outcome in outcomes if outcome.health] or outcomes
        yield self._change("health", state.health, [each.health for each in outcomes], "$foreground")
        yield self._change("gold", state.gold, [each.gold for each in alive], GOLD)
        yield self._risk(rules, state, outcomes)

    def _change(self, name: str, now: int, values: list[int], style: str) -> Content:
        ends = sorted({min(values), max(values)})
        after = "…".join(f"{end:,}" for end in ends)
        fullest = f"stays {after}" if ends == [now] else f"{now:,} → {after}"
        gains = "…".join(words.signed(end - now) for end in ends)
        wordings = [line((f"{name} ", MUTED), (text, style)) for text in (fullest, after, gains)]
        return first_that_fits(wordings, self.size.width)

    def _risk(self, rules: Rules, state: State, outcomes: list[State]) -> Part:
        """The fatal rolls are marked however little room there is."""
        label = ("safe", MUTED)
        if risk := doom(rules, state, self.action):
            label = (f"fatal {words.percent(risk)}", "bold $error")
        elif min(outcome.health for outcome in outcomes) < health_to_be_sure(rules, state.round + 1):
            label = ("needs luck", "$warning")
        if self.action != ADVENTURE:
            if risk and outcomes[0].health:
                return ("fatal: no way home" if self.size.width > 17 else "fatal later on", "bold $error")
            return label
        die = rules.terms(state.round).die
        fatal = [roll for roll, outcome in zip(die, outcomes, strict=True) if is_doomed(rules, outcome)]
        faces = [("✖", "bold $error") if roll in fatal else (str(roll), MUTED) for roll in die]
        briefly = (f"roll {words.span(die[0], die[-1])}", MUTED)
        if fatal:
            briefly = (f"✖{words.span(fatal[0], fatal[-1])}", "bold $error")
        wordings = [spaced(label, spaced(*faces, gap=" ")), spaced(label, briefly, gap=" "), line(briefly)]
        return first_that_fits(wordings, self.size.width)
