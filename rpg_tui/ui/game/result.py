"""The end of a game in a few lines, beside its stars, its gold or a skull."""

import random
from collections.abc import Iterator

from textual.containers import Horizontal
from textual.widgets import Digits

from rpg_tui.game.game import Game
from rpg_tui.play import reports
from rpg_tui.ui.common.text import ACTION_COLOURS, FAINT, GOLD, Part, line, spaced, stacked, wrapped
from rpg_tui.ui.common.widgets import Lines, View

SKULL = ("▄███████▄", "█▄ ▐█▌ ▄█", " ▀█▀█▀█▀")
STAR = (r"__/\__", r"\ ** /", "/_/\\_\\")
NO_STAR = ("  ..  ", " .  . ", " .''. ")
MOST_IN_DIGITS = 9_999


class Remarks(View[list[Part]]):
    has_confetti = False

    def changed(self, data: list[Part]) -> None:
        if self.has_confetti:
            self.play_animation(2.5)

    def draw(self, data: list[Part]) -> Iterator[Part]:
        width = self.size.width - 1
        for number, row in enumerate(wrapped(stacked(data), width)):
            room = width - row.cell_length if self.has_confetti else 0
            rng = random.Random(number - int(20 * self.progress))  # each row takes over from the one above
            confetti = [(rng.choice("*+·°      "), rng.choice(ACTION_COLOURS)) for _ in range(room)]
            yield line(row, " ", *confetti)


class Result(Horizontal):
    def __init__(self) -> None:
        self._digits = Digits()
        self._art = Lines(id="art")
        self._remarks = Remarks()
        super().__init__(self._digits, self._art, self._remarks)

    def show(self, game: Game, remarks: list[Part], stars: int | None = None) -> None:
        _, health, gold = game.state
        has_lost = not health or gold < (game.rules.target or 0)
        self.set_class(has_lost, "-lost")
        self.border_title = reports.outcome(game).capitalize()
        art: list[Part] = [] if health else [(row, "$error") for row in SKULL]
        if stars is not None:
            rows = zip(STAR, NO_STAR, strict=True)
            art = [
                spaced(*[(won, f"bold {GOLD}")] * stars, *[(lost, FAINT)] * (3 - stars), gap=" ")
                for won, lost in rows
            ]
        is_roomy = self.app.size.width >= 80
        self._art.display = is_roomy and bool(art)
        self._art.show(art)
        self._digits.display = is_roomy and not art and gold <= MOST_IN_DIGITS
        self._digits.update(str(gold))
        headline = (reports.headline(game), "bold $error" if has_lost else f"bold {GOLD}")
        self._remarks.has_confetti = not has_lost and (game.rules.target is not None or stars == 3)
        self._remarks.show([headline, *remarks])
