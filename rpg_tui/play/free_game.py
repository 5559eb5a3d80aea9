"""A free game: as much advice as the player likes, and undo."""

from secrets import token_hex

from rpg_tui.coach.grading import Grade, grade
from rpg_tui.game import clock, words
from rpg_tui.game.game import Game
from rpg_tui.game.rules import Action
from rpg_tui.game.rules_file import format_rules
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.match import Match, Venue
from rpg_tui.storage.keeper import Keeper
from rpg_tui.storage.record import Record, Turn, moves_text

LEVELS = {
    "always": "Advice comes before every move.",
    "warn": "Advice is hidden, but you are warned before a mistake.",
    "after": "Advice appears once you have made your move.",
    "off": "Advice is hidden until the game ends.",
}


class FreeGame(Match):
    def __init__(self, venue: Venue, advisor: Advisor, game: Game, level: str, keeper: Keeper | None) -> None:
        """A retry has no keeper, and is not stored."""
        super().__init__(venue, advisor, game)
        self.level = level
        self.keeper = keeper
        self.assisted = level == "always"  # help before a move makes a game unrated
        self.questioned: Action | None = None  # a move that the player has been warned of
        self._is_hinted = False

    @property
    def movers(self) -> set[str | None]:
        """The AIs that have moved; None is the player."""
        return {turn.agent for turn in self.turns}

    @property
    def shows_advice(self) -> bool:
        """Whether advice on the coming move is shown."""
        return not self.game.is_over and (self.level == "always" or self._is_hinted)

    @property
    def shows_last_move(self) -> bool:
        """Whether the advice on the move just made is shown."""
        return bool(self.turns) and (self.level == "after" or self.turns[-1].agent is not None)

    @property
    def shows_grades(self) -> bool:
        return self.game.is_over or self.level in ("always", "after") or None not in self.movers

    @property
    def warning(self) -> str:
        if self.questioned is None:
            return ""
        verdict = grade(self.rules, self.game.state, self.questioned)
        return f"{words.DOING[self.questioned].capitalize()} here is a {verdict.grade}."

    def play(self, action: Action) -> None:
        """The player's move. At `warn` a mistake is questioned, and made only if it is asked for again."""
        if self.game.is_over:
            return
        may_warn = self.level == "warn" and not self.shows_advice and action != self.questioned
        if may_warn and grade(self.rules, self.game.state, action).grade >= Grade.MISTAKE:
            self.assisted = True
            self.questioned = action
        else:
            self._move(action, None)

    def confirm(self) -> None:
        if self.questioned is None:
            super().confirm()
        else:
            self.play(self.questioned)

    def rethink(self) -> None:
        self.questioned = None

    def ai_move(self) -> None:
        self.advisor.wait()
        self.assisted = True
        self._move(self.advisor.agent.choose(self.game), self.advisor.name)

    def undo(self) -> None:
        """An ending that is undone stays stored, and another ending is a game of its own."""
        if self.questioned is not None:
            self.rethink()
        elif self.turns:
            self.turns = self.turns[:-1]
            self.game = self.game.rewound(len(self.turns))
            self.assisted = True
            self._is_hinted = False

    def hint(self) -> None:
        self._is_hinted = True
        self.look_ahead()
        self.rethink()

    def look_ahead(self) -> None:
        if not self.game.is_over:
            self.assisted = True

    def set_level(self, level: str) -> None:
        self.level = level
        self.rethink()
        if self.shows_advice:
            self.assisted = True

    def _move(self, action: Action, agent: str | None) -> None:
        self.turns += (Turn(agent, self.advisor.suggestion(self.game.state)),)
        self.game = self.game.play(action)
        self._is_hinted = False
        self.questioned = None
        if self.game.is_over and self.keeper and None in self.movers:
            record = Record(
                token_hex(8),
                clock.now(),
                format_rules(self.rules),
                self.game.seed,
                moves_text(self.game, self.turns),
                self.advisor.name,
                self.assisted,
            )
            self.keeper.keep(record)
