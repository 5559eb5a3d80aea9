"""Health and gold."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from rpg_tui.exact.solver import optimum
from rpg_tui.game import words
from rpg_tui.game.rules import ACTIONS, Rules, State
from rpg_tui.game.survival import doom, health_needed, health_to_be_sure, is_doomed
from rpg_tui.ui.common.text import FAINT, GOLD, Part, line
from rpg_tui.ui.common.widgets import View


class Vitals(NamedTuple):
    rules: Rules
    before: State  # the same as `now` until a move is made
    now: State

    @property
    def floor(self) -> int:
        """The least health that this move may leave, if the player is to get home. 0 once nothing helps."""
        if self.rules.is_over(self.now) or is_doomed(self.rules, self.now):
            return 0
        return health_needed(self.rules, self.now.round + 1)


class VitalsPanel(View[Vitals]):
    DEFAULT_CLASSES = "panel"

    def changed(self, data: Vitals) -> None:
        if data.before != data.now:
            self.play_animation(0.4)

    def moving(self, start: int, end: int) -> float:
        return start + (end - start) * self.progress


class HealthPanel(VitalsPanel):
    def changed(self, data: Vitals) -> None:
        super().changed(data)
        self.border_title = "Health"
        self.border_subtitle = ""
        if data.floor:
            name = "Health  " if self.app.size.width >= 80 else ""
            self.border_title = f"{name}┃ keep {data.floor:,} to get home"
            sure = health_to_be_sure(data.rules, data.now.round + 1)
            if data.floor < sure <= data.rules.health:
                self.border_subtitle = f"{data.floor:,} needs luck; {sure:,} is sure"

    def draw(self, data: Vitals) -> Iterator[Part]:
        rules, before, now = data
        is_in_danger = not rules.is_over(now) and any(doom(rules, now, action) for action in ACTIONS)
        colour = "$error" if is_in_danger or not now.health else "$success"
        change = now.health - before.health
        reading = line(
            (f" {words.short(now.health):>2}/{words.short(rules.health)}", f"bold {colour}"),
            (f" {words.signed(change) if change else '':<3}", "$success" if change > 0 else "$error"),
        )
        width = max(0, self.size.width - reading.cell_length)

        def cells(health: float) -> int:
            return ceil(width * health / rules.health)

        bar = line(("█" * cells(now.health), colour))
        bar += line(("▓" * (cells(self.moving(before.health, now.health)) - len(bar)), "$error"))
        bar += line(("▒" * (cells(before.health) - len(bar)), "$error"))
        bar += line(("░" * (width - len(bar)), FAINT))
        if mark := cells(data.floor):
            bar = line(bar[: mark - 1], ("┃", "bold $foreground"), bar[mark:])
        yield line(bar, reading)


class GoldPanel(VitalsPanel):
    def changed(self, data: Vitals) -> None:
        super().changed(data)
        target = data.rules.target
        self.border_title = line("Gold", (f"  target {target:,}", GOLD) if target else "")

    def draw(self, data: Vitals) -> Iterator[Part]:
        rules, before, now = data
        gain = now.gold - before.gold
        full_purse = rules.target or 1.5 * optimum(rules)
        label = line((f" {now.gold:,}", f"bold {GOLD}"))
        if gain:
            label += line((f" ({words.signed(gain)})", "$success" if gain > 0 else "$error"))
        slots = max(0, self.size.width - max(label.cell_length, 11)) // 2
        coins = min(slots, int(slots * self.moving(before.gold, now.gold) / max(1, full_purse)))
        yield line(("● " * coins, GOLD), ("· " * (slots - coins), FAINT), label)
