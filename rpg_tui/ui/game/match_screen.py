"""What the screens of a free game and of a quest share. They draw the match and pass keys on to it."""

from collections.abc import Mapping

from textual.content import Content

from rpg_tui.game.game import Move
from rpg_tui.game.rules import ADVENTURE, Action
from rpg_tui.play import reports
from rpg_tui.play.match import Match
from rpg_tui.storage.record import Turn
from rpg_tui.ui.common.text import GOLD, MUTED, Part, line, spaced
from rpg_tui.ui.game.board import BoardScreen, round_title
from rpg_tui.ui.game.result import Result
from rpg_tui.ui.game.scene import Encounter, Tale
from rpg_tui.ui.game.story import creature, surroundings, told

SECONDS_BETWEEN_LOOKS = 0.25  # at an AI that is learning
MOST_LINES = 12


class MatchScreen(BoardScreen):
    SMALLEST = (60, 20)

    def __init__(self) -> None:
        super().__init__()
        self.result = Result()
        self.read_history()

    @property
    def match(self) -> Match:
        raise NotImplementedError

    def read_history(self) -> None:
        """What the screen says of the history and the date is worked out here, and not for each frame."""

    def remarks(self, move: Move, turn: Turn) -> list[Content]:
        """On a move of the tale, from the fullest to the shortest."""
        raise NotImplementedError

    def show_match(self, notes: list[Part], marks: Mapping[Action, str]) -> None:
        match = self.match
        game = match.game
        title = spaced((match.title, f"bold {GOLD}"), round_title(game.rules, game.state))
        self.title_bar.show((title, [*notes, (f"seed {game.seed}", MUTED)]))
        self.show_position(game.rules, game.state, self._tale(), marks, game.moves)
        self.result.display = game.is_over

    def _tale(self) -> Tale:
        game = self.match.game
        encounter = None
        if game.moves and game.moves[-1].action == ADVENTURE:
            round_ = len(game.moves)
            roll = game.roll(round_)
            encounter = Encounter(creature(game.rules, round_, roll), roll, round_)
        lines = []
        for move, turn in list(zip(game.moves, self.match.turns, strict=True))[-MOST_LINES:]:
            who = "" if turn.agent is None else "AI "
            text = line((f"{move.before.round} {who}", MUTED), told(game, move))
            lines.append((text, self.remarks(move, turn)))
        return Tale(
            surroundings(game.rules, game.state), encounter, lines, "\n".join(reports.opening(self.match))
        )

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self.acted)  # training would slow the first frame down

    def acted(self) -> None:
        """After anything that may have changed the game."""
        if self.is_active:
            self.app.warn_of_history()
            self._look_at_training()

    def _look_at_training(self) -> None:
        """No timer runs while nothing moves."""
        self.match.advisor.poll()
        self.redraw()
        if self.match.advisor.is_learning:
            self.call_in(SECONDS_BETWEEN_LOOKS, self._look_at_training)

    def play(self, action: Action) -> None:
        self.selected = None
        self.session.play(action)

    async def action_play(self, action: int) -> None:
        if self.match.waits_for_ai:
            await self.app.when_ready(
                "The AI is training", self.match.advisor.wait, lambda _: self.play(Action(action))
            )
        else:
            self.play(Action(action))

    async def action_enter(self) -> None:
        if self.match.game.is_over:
            await self.go_on()
        elif self.selected is not None:
            await self.action_play(self.selected)
        else:
            self.match.confirm()

    async def go_on(self) -> None:
        """From a game that is over."""
        await self.action_new_game()

    async def action_new_game(self) -> None:
        await self.app.begin(self.session.another_game)

    async def action_duel(self) -> None:
        await self.app.begin(self.session.duel)

    async def action_analysis(self) -> None:
        await self.app.analyse(self.session.last_finished)

    async def action_menu(self) -> None:
        await self.app.open_menu()
