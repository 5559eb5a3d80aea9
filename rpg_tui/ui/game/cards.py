"""The three action cards."""

from collections.abc import Iterator
from typing import NamedTuple

from rpg_tui.game import words
from rpg_tui.game.rules import ADVENTURE, INVESTMENT, Action, Rules, State
from rpg_tui.game.survival import doom, health_to_be_sure, is_doomed
from rpg_tui.ui.common.keys import key_name
from rpg_tui.ui.common.text import ACTION_COLOURS, GOLD, MUTED, Part, line
from rpg_tui.ui.common.widgets import View
from rpg_tui.ui.game.keys import MOVES


class Offer(NamedTuple):
    rules: Rules
    state: State
    mark: str  # beside the name: the agent's star, or nothing
    is_selected: bool


class Card(View[Offer]):
    DEFAULT_CLASSES = "panel"

    def __init__(self, action: Action) -> None:
        super().__init__(id=str(action))
        self.action = action

    def on_click(self) -> None:
        self.app.simulate_key(MOVES[self.action].key)

    def changed(self, before: Offer | None, data: Offer) -> None:
        self.set_class("★" in data.mark, "-suggested")
        self.set_class(data.is_selected, "-selected")
        self._retitle()

    def on_resize(self) -> None:
        self._retitle()

    def _retitle(self) -> None:
        if self.data is None:
            return
        rules, state, mark, is_selected = self.data
        terms = rules.terms(state.round)
        is_roomy = self.size.width >= 21
        self.border_title = line(
            ("▶ " * is_selected + f"{key_name(MOVES[self.action])} ", "bold $foreground"),
            (
                (str(self.action) if is_roomy else words.VERBS[self.action]).capitalize(),
                f"bold {ACTION_COLOURS[self.action]}",
            ),
            (f" {mark}" if mark else "", "bold $success"),
        )
        pay = f"{words.short(terms.gold_per_damage)} gold per {'health' if is_roomy else '♥'}"
        self.border_subtitle = {ADVENTURE: pay, INVESTMENT: f"gold × {terms.multiplier}"}.get(
            self.action, "keep your gold"
        )

    def draw(self, data: Offer) -> Iterator[Part]:
        rules = data.rules
        state = data.state
        outcomes = rules.outcomes(state, self.action)
        alive = [outcome for outcome in outcomes if outcome.health]
        yield self._change("health", state.health, [outcome.health for outcome in outcomes], "$foreground")
        yield self._change("gold", state.gold, [outcome.gold for outcome in alive or outcomes], GOLD)
        risk = doom(rules, state, self.action)
        is_sure = min(outcome.health for outcome in outcomes) >= health_to_be_sure(rules, state.round + 1)
        no_risk_now = ("safe", MUTED) if is_sure else ("needs luck", "$warning")
        label = line((f"fatal {words.percent(risk)}", "bold $error") if risk else no_risk_now)
        yield self._with_rolls(label, data, outcomes) if self.action == ADVENTURE else label

    def _change(self, name: str, now: int, values: list[int], style: str) -> Part:
        """The fullest wording that fits."""
        ends = sorted({min(values), max(values)})
        exact = "…".join(f"{end:,}" for end in ends)
        rough = "…".join(map(words.short, ends))
        wordings = [f"stays {now:,}", exact] if ends == [now] else [f"{now:,} → {exact}", f"→ {exact}", exact]
        if len(ends) > 1 and rough == f"{words.short(ends[0])}…{words.short(ends[0])}":
            rough = "…".join(words.signed(end - now) for end in ends)  # too close to tell apart when rounded
        text = next((each for each in wordings if len(name) + len(each) < self.size.width), rough)
        return line((f"{name} ", MUTED), (text, style))

    def _with_rolls(self, label: Part, data: Offer, outcomes: list[State]) -> Part:
        """The fatal rolls are marked however little room there is."""
        die = data.rules.terms(data.state.round).die
        fatal = [roll for roll, outcome in zip(die, outcomes, strict=True) if is_doomed(data.rules, outcome)]
        faces = [("✖", "bold $error") if roll in fatal else (str(roll), MUTED) for roll in die]
        named = (
            (f"✖{words.span(fatal[0], fatal[-1])}", "bold $error")
            if fatal
            else (f"roll {words.span(die[0], die[-1])}", MUTED)
        )
        risk = (f"{len(fatal) / len(die):.0%}", "bold $error") if fatal else label
        wordings = [
            line(label, "  ", line(" ").join(map(line, faces))),
            line(label, " ", named),
            line(risk, " ", named),
        ]
        return next((each for each in wordings if each.cell_length <= self.size.width), wordings[-1])
