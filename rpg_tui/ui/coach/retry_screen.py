"""A finished game, played on again from one of its rounds."""

from textual.binding import Binding

from rpg_tui.play.kinds import Retry
from rpg_tui.play.match import Match
from rpg_tui.play.session import Session
from rpg_tui.ui.common.keys import BACK, HELP, QUIT, key
from rpg_tui.ui.common.text import MUTED
from rpg_tui.ui.game import keys
from rpg_tui.ui.game.board import round_title
from rpg_tui.ui.game.match_screen import MatchScreen

DONE = key("enter", "done", "Done")


class RetryScreen(MatchScreen):
    KEYS = [*keys.MATCH_KEYS, DONE, BACK, HELP]
    BINDINGS = [*KEYS]

    def __init__(self, session: Session, match: Match) -> None:
        super().__init__(session)
        self._match = match

    @property
    def match(self) -> Match:
        return self._match

    def offered(self) -> list[Binding]:
        if self.match.game.is_over:
            return [DONE, keys.UNDO, HELP, QUIT]
        return [
            BACK,
            keys.PLAY_OUT if self.match.is_doomed else keys.HINT,
            keys.UNDO,
            keys.LOOK_AHEAD,
            HELP,
            QUIT,
        ]

    def draw(self) -> None:
        match = self.match
        rules = self.match.rules
        self.follow_learning()
        self.title_bar.show(
            (round_title(rules, match.game.state), [("Retry", "bold"), ("same dice, not stored", MUTED)])
        )
        self.draw_match()
        self.board.share_rows()
        if match.game.is_over and isinstance(match.kind, Retry):
            self.finale.show(match.game, "You")

    async def action_done(self) -> None:
        if self.match.game.is_over:
            await self.action_back()
