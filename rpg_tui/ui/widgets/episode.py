"""One episode, update by update."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rpg_tui.game import words
from rpg_tui.lab.updates import Update
from rpg_tui.learning.settings import Settings
from rpg_tui.ui.widgets.view import ACTION_COLOURS, MUTED, Part, View, aligned, line, wrapped

HEADING = ("", "round", "health", "gold", "action", "old", "target", "α", "new")
FORMULAS = {
    "q": "Q(s,a) += α·(r + γ·max Q(s′,·) − Q(s,a))",
    "mc": "Q(s,a) += α·(G − Q(s,a)), where G = reward · γ^(moves after it)",
}


class Episode(NamedTuple):
    settings: Settings
    number: int
    updates: list[Update]
    shown: int


class EpisodePanel(View[Episode]):
    DEFAULT_CLASSES = "panel"

    def changed(self, before: Episode | None, data: Episode) -> None:
        count = f"Episode {data.number:,}: update {data.shown} of {len(data.updates)}"
        self.border_title = count if data.updates else "Episode"

    def draw(self, data: Episode) -> Iterator[Part]:
        settings, _, updates, shown = data
        yield from ((FORMULAS[settings.method], "bold"), "")
        if not updates:
            yield "Press e to train one episode and see each update."
            return
        now = updates[shown - 1]
        explanation = [
            *wrapped(_arithmetic(now), self.size.width),
            *wrapped((_source(settings, updates, shown), MUTED), self.size.width),
        ]
        rows: list[Sequence[Part]] = [
            [(title, MUTED) for title in HEADING],
            *(_cells(each, each is now) for each in updates),
        ]
        heading, *lines = aligned(rows, "<>>><>>>>", gap=3 if self.size.width > 90 else 2)
        yield heading
        yield from lines[:shown][-max(1, self.size.height - 4 - len(explanation)) :]
        yield ""
        yield from explanation


def _cells(update: Update, is_current: bool) -> Sequence[Part]:
    state, action, old, target, alpha, new = update
    return (
        ("▶" if is_current else "", "bold $primary"),
        *(f"{number:,}" for number in state),
        (str(action), ACTION_COLOURS[action]),
        *(f"{old:z,.2f}", f"{target:z,.2f}", f"{alpha:.3g}"),
        (f"{new:z,.2f}", "bold"),
    )


def _arithmetic(update: Update) -> Part:
    _, _, old, target, alpha, new = update
    return line(f"{old:z,.2f} + {alpha:.3g} × ({target:z,.2f} − {old:z,.2f}) = ", (f"{new:z,.2f}", "bold"))


def _source(settings: Settings, updates: list[Update], shown: int) -> str:
    """Where the target came from."""
    discount = f"γ = {settings.gamma:g} times " if settings.gamma < 1 else ""
    if shown == len(updates):
        return "The game ended with this move, so the target is its reward."
    if settings.method == "q":
        following = words.position(updates[shown].state)
        return f"The target is {discount}the best value in the next state: {following}."
    discount = f"γ^{len(updates) - shown} times " if settings.gamma < 1 else ""
    return f"The target is {discount}the reward at the end of the episode: {updates[-1].target:z,.0f}."
