"""Health and gold."""

from collections.abc import Iterator
from typing import NamedTuple

from rpg_tui.exact.solver import exact_value, optimum
from rpg_tui.game import words
from rpg_tui.game.rules import ACTIONS, Rules, State
from rpg_tui.game.survival import doom, health_needed, health_to_be_sure
from rpg_tui.ui.common.text import FAINT, GOLD, MUTED, Part, line
from rpg_tui.ui.common.widgets import View


class Vitals(NamedTuple):
    rules: Rules
    before: State  # the same as `now` until a move is made
    now: State


class VitalsPanel(View[Vitals]):
    DEFAULT_CLASSES = "panel"

    def changed(self, before: Vitals | None, data: Vitals) -> None:
        if data.before != data.now:
            self.play_animation(0.4)

    def moving(self, start: int, end: int) -> float:
        return start + (end - start) * self.progress


class HealthPanel(VitalsPanel):
    def changed(self, before: Vitals | None, data: Vitals) -> None:
        super().changed(before, data)
        rules, _, now = data
        in_danger = not rules.is_over(now) and any(doom(rules, now, action) for action in ACTIONS)
        self._colour = "$error" if in_danger or not now.health else "$success"
        needed = _needed(data)
        need = (
            "no way home"
            if needed > rules.health
            else f"┃{needed:,} needed{' to get home' * (self.app.size.width >= 80)}"
        )
        self.border_title = line(
            "Health", (f"  {need}", "bold $error" if in_danger else MUTED) if needed else ""
        )
        sure = health_to_be_sure(rules, now.round) if 0 < needed <= rules.health else needed
        without_luck = f"{sure:,} to be sure" if sure <= rules.health else "never sure"
        self.border_subtitle = f"with luck; {without_luck}" * (sure > needed)

    def draw(self, data: Vitals) -> Iterator[Part]:
        rules, before, now = data
        full = f"{rules.health:,}"
        reading = f"{now.health:,}/{full}".rjust(2 * len(full) + 2)
        reading = reading if len(reading) < self.size.width - 8 else f" {now.health:,}"
        change = f" {words.signed(now.health - before.health)}" if now.health != before.health else ""
        width = max(0, self.size.width - len(reading) - max(4, len(change)))

        def cells(health: float) -> int:
            return -int(-width * health // rules.health)

        kept, draining, lost = (
            cells(max(now.health, each))
            for each in (0, self.moving(before.health, now.health), before.health)
        )
        gauge = line(
            ("█" * kept, self._colour),
            ("▓" * (draining - kept) + "▒" * (lost - draining), "$error"),
            ("░" * (width - lost), FAINT),
        )
        if 0 < (mark := cells(_needed(data))) <= width:
            gauge = line(gauge[: mark - 1], ("┃", "bold $foreground"), gauge[mark:])
        yield line(
            gauge, (reading, f"bold {self._colour}"), (change, "$success" if "+" in change else "$error")
        )


class GoldPanel(VitalsPanel):
    def changed(self, before: Vitals | None, data: Vitals) -> None:
        super().changed(before, data)
        rules, _, now = data
        is_lost = rules.target and not rules.is_over(now) and not exact_value(rules, now)
        target = (
            (f"  target {rules.target or 0:,}", GOLD),
            (": out of reach" if is_lost else "", "bold $error"),
        )
        self.border_title = line("Gold", *(target if rules.target else ()))

    def draw(self, data: Vitals) -> Iterator[Part]:
        rules, before, now = data
        gain = now.gold - before.gold
        full_purse = rules.target or 1.5 * optimum(rules)
        label = line((f" {now.gold:,}", f"bold {GOLD}"))
        change = line((f" ({words.signed(gain)})", "$success" if gain > 0 else "$error"))
        if gain and label.cell_length + change.cell_length <= self.size.width:
            label += change
        slots = max(0, self.size.width - max(label.cell_length, 2 * len(f"{full_purse:,.0f}") + 5)) // 2
        coins = min(slots, int(slots * self.moving(before.gold, now.gold) / max(1, full_purse)))
        yield line(("● " * coins, GOLD), ("· " * (slots - coins), FAINT), label)


def _needed(data: Vitals) -> int:
    return 0 if data.rules.is_over(data.now) else health_needed(data.rules, data.now.round)
