"""Health and gold."""

from collections.abc import Iterator
from typing import NamedTuple

from rpg_tui.game import words
from rpg_tui.game.rules import ACTIONS, Rules, State
from rpg_tui.ui.widgets.view import FAINT, GOLD, Part, View, line


class Vitals(NamedTuple):
    rules: Rules
    before: State  # the same as `now` until a move is made
    now: State
    full_purse: float  # the gold at which the row of coins is full


class VitalsPanel(View[Vitals]):
    DEFAULT_CLASSES = "panel"

    def changed(self, before: Vitals | None, data: Vitals) -> None:
        if data.before != data.now:
            self.play_animation(0.4)

    def moving(self, start: int, end: int) -> float:
        return start + (end - start) * self.progress

    def beside_label(self, gauge: Part, label: Part) -> Iterator[Part]:
        """The gauge fills the height, with the label at its middle."""
        for row in range(self.size.height):
            yield line(gauge, label if row == self.size.height // 2 else "")


class HealthPanel(VitalsPanel):
    def changed(self, before: Vitals | None, data: Vitals) -> None:
        super().changed(before, data)
        rules, _, now, _ = data
        in_danger = not rules.is_over(now) and any(rules.death_chance(now, action) for action in ACTIONS)
        self.set_class(in_danger or now.health == 0, "-danger")
        self.border_title = line("Health", (" ─ danger!", "bold $error") if in_danger else "")

    def draw(self, data: Vitals) -> Iterator[Part]:
        rules, before, now, _ = data
        full = f"{rules.health:,}"
        reading = f"{now.health:,}/{full}".rjust(2 * len(full) + 2)
        change = f" {words.signed(now.health - before.health)}" if now.health != before.health else ""
        width = max(0, self.size.width - len(reading) - max(4, len(change)))
        kept, draining = (
            -int(-width * health // rules.health)
            for health in (now.health, self.moving(before.health, now.health))
        )
        lost = -(-width * before.health // rules.health)
        colour = "$error" if self.has_class("-danger") else "$success"
        gauge = line(
            ("█" * kept, colour),
            ("▓" * (draining - kept) + "▒" * (lost - draining), "$error"),
            ("░" * (width - lost), FAINT),
        )
        return self.beside_label(gauge, line((reading, f"bold {colour}"), (change, "$error")))


class GoldPanel(VitalsPanel):
    def changed(self, before: Vitals | None, data: Vitals) -> None:
        super().changed(before, data)
        self.border_title = "Gold" if data.rules.target is None else f"Gold ─ target {data.rules.target:,}"

    def draw(self, data: Vitals) -> Iterator[Part]:
        _, before, now, full_purse = data
        gain = now.gold - before.gold
        change = (f" ({words.signed(gain)})", "$success" if gain > 0 else "$error") if gain else ""
        label = line((f" {now.gold:,}", f"bold {GOLD}"), change)
        slots = max(0, self.size.width - max(label.cell_length, 2 * len(f"{full_purse:,.0f}") + 5)) // 2
        coins = min(slots, int(slots * self.moving(before.gold, now.gold) / max(1, full_purse)))
        return self.beside_label(line(("● " * coins, GOLD), ("· " * (slots - coins), FAINT)), label)
