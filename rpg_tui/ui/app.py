"""The app: it opens a session, runs in the terminal and leaves it as it was."""

import sys
from collections.abc import Callable
from concurrent.futures import wait

from textual.screen import Screen

from rpg_tui.game.errors import InputError
from rpg_tui.play.session import Session
from rpg_tui.storage.keeper import Keeper
from rpg_tui.ui.common.leaving import leave_when_told
from rpg_tui.ui.common.shell import in_background
from rpg_tui.ui.game.game_screen import GameScreen
from rpg_tui.ui.navigator import Navigator

SECONDS_BEFORE_A_WORD = 0.25  # of opening a game, before the screen says that it is waiting


class RpgApp(Navigator):
    TITLE = "rpg-tui"
    CSS_PATH = ["common/common.tcss", "game/game.tcss", "coach/coach.tcss", "lab/lab.tcss"]

    def __init__(
        self,
        keeper: Keeper,
        open_session: Callable[[], Session],
        first: str = "game",
        lab_seed: int = 0,
        lab_method: str = "q",
    ) -> None:
        """It opens on the lab or the map if `first` says so, and otherwise on the game."""
        super().__init__(keeper)
        self._opening = in_background(open_session)
        self._first = first
        self.lab_choices = (lab_seed, lab_method)
        self._refusal: InputError | None = None
        if wait([self._opening], SECONDS_BEFORE_A_WORD).done:
            self.session = self._opening.result()  # bad input is refused before the screen is taken over

    @property
    def has_session(self) -> bool:
        return hasattr(self, "session")

    def run_to_end(self) -> int:
        """Runs in the terminal and gives the exit status."""
        # Python lets a training thread hold the interpreter for 5 ms at a time, which keys would feel.
        sys.setswitchinterval(0.0002)
        self.run()
        if self._refusal:
            raise self._refusal
        return self.return_code or 0

    def get_default_screen(self) -> Screen[None]:
        if not self.has_session:
            return Screen()
        self.game_screen = GameScreen(self.session)
        return self.game_screen

    def on_load(self) -> None:
        if not self.is_headless:
            leave_when_told(lambda status: self.exit(return_code=status))

    async def on_mount(self) -> None:
        await self.when_ready("Solving the game", self._opening, self._opened, may_cancel=False)

    async def _opened(self, session: Session) -> None:
        if not self.has_session:
            self.session = session
            self.game_screen = GameScreen(session)
            await self.push_screen(self.game_screen)
        if self._first in ("lab", "map"):
            await self.action_lab(on_the_advisor=self._first == "map")

    def refuse(self, error: InputError) -> None:
        if self.has_session:
            super().refuse(error)
        else:
            self._refusal = error
            self.exit()

    async def action_menu(self) -> None:
        from rpg_tui.ui.destinations import main_menu

        await self.push_screen(main_menu(self))
