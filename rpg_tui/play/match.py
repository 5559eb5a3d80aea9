"""One game in progress: its kind, who moved, what advice is shown, and undo."""

import os
from collections.abc import Callable
from typing import Literal

from rpg_tui.coach.grading import Grade, grade
from rpg_tui.coach.review import Review, review
from rpg_tui.exact.graph import graph_of
from rpg_tui.game import clock
from rpg_tui.game.game import Game
from rpg_tui.game.rules import SAVE, Action
from rpg_tui.game.survival import is_doomed
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.kinds import Duel, Kind, Quest, Retry, Rival, outcome, stars_earned
from rpg_tui.play.rivals import rivals_on
from rpg_tui.storage.record import DuelResult, QuestResult, Record, Turn

Level = Literal["always", "warn", "after", "off"]
LEVELS: dict[Level, str] = {
    "always": "Advice comes before every move.",
    "warn": "Advice is hidden, but you are warned before a mistake.",
    "after": "Advice appears once you have made your move.",
    "off": "Advice is hidden until the game ends.",
}


class Match:
    def __init__(
        self, advisor: Advisor, seed: int, kind: Kind, level: Level, on_change: Callable[["Match"], None]
    ) -> None:
        self.advisor = advisor
        self.rules = advisor.rules
        self.kind = kind
        self.level = level
        self.game = (
            kind.original.rewound(kind.kept_moves) if isinstance(kind, Retry) else Game(self.rules, seed)
        )
        self.turns = (Turn(None, ()),) * len(self.game.moves)
        self.questioned: Action | None = None  # a move that waits for "play anyway" or "rethink"
        self.assisted = level == "always"
        self.token = os.urandom(8).hex()
        self.is_settled = False  # by the first move, even if that is undone
        self._hinted = self._began_unassisted = False
        self.rivals: list[Rival] = []  # called by the first move
        self._on_change = on_change

    @property
    def is_contest(self) -> bool:
        return isinstance(self.kind, Duel | Quest)

    @property
    def is_at_stake(self) -> bool:
        """Whether leaving now would give up a contest."""
        return self.is_contest and self.is_settled and not self.game.is_over

    @property
    def is_forfeited(self) -> bool:
        return self.is_contest and self._began_unassisted and self.assisted

    @property
    def is_doomed(self) -> bool:
        return not self.game.is_over and is_doomed(self.rules, self.game.state)

    @property
    def movers(self) -> set[str | None]:
        """The agents that have moved; None is the player."""
        return {turn.agent for turn in self.turns}

    @property
    def review(self) -> Review:
        return review(self.rules, self.game.moves)

    @property
    def stars(self) -> int:
        return stars_earned(self.review, self.rivals) if self.game.is_over and not self.assisted else 0

    @property
    def shows_advice(self) -> bool:
        """Whether advice on the coming move is on screen."""
        return not self.game.is_over and (self.level == "always" or self._hinted)

    @property
    def shows_last_move(self) -> bool:
        """Whether the advice on the move just made may be shown."""
        if isinstance(self.kind, Retry):
            return len(self.turns) > self.kind.kept_moves
        return bool(self.turns) and (self.level == "after" or self.turns[-1].agent is not None)

    @property
    def shows_verdicts(self) -> bool:
        """Whether the moves so far may be marked."""
        return self.game.is_over or self.level in ("always", "after") or None not in self.movers

    def play(self, action: Action) -> None:
        """The player's move. At `warn` a bad one is first questioned."""
        if self.game.is_over:
            return
        is_unadvised = self.level == "warn" and not self.shows_advice
        if is_unadvised and grade(self.rules, self.game.state, action).grade >= Grade.MISTAKE:
            self.note_help()
            self.questioned = action
        else:
            self._move(action, None)

    def play_anyway(self) -> None:
        if self.questioned is not None:
            self._move(self.questioned, None)

    def play_out(self) -> None:
        """Ends a doomed game. No move matters any more, so this is no help."""
        while self.is_doomed:
            self._move(SAVE, self.turns[-1].agent if self.turns else None)

    def rethink(self) -> None:
        self.questioned = None

    def agent_move(self) -> None:
        if not self.game.is_over:
            self.assisted = True
            self._move(self.advisor.agent.choose(self.game), self.advisor.name)

    def undo(self) -> None:
        if self.questioned is not None:
            self.rethink()
        elif self.turns and not (isinstance(self.kind, Quest) and self.game.is_over):
            if self.game.is_over:
                self.token = os.urandom(8).hex()  # the first ending stands; another is a game of its own
            self.turns = self.turns[:-1]
            self._hinted = False
            self.game = self.game.rewound(len(self.turns))
            self.note_help()

    def hint(self) -> None:
        if not self.game.is_over:
            self._hinted = True
            self.note_help()
            self.rethink()

    def set_level(self, level: Level) -> None:
        self.level = level
        self.rethink()
        if self.shows_advice:
            self.note_help()

    def note_help(self) -> None:
        if not self.game.is_over and not self.assisted:
            self.assisted = True
            self._on_change(self)

    def record(self) -> Record:
        """A contest that is not over is recorded as given up, until a later record takes its place."""
        duel = quest = None
        if isinstance(self.kind, Duel):
            duel = DuelResult(
                self.rivals[0].name, outcome(self.review, self.rivals[0]) if self.game.is_over else "lost"
            )
        if isinstance(self.kind, Quest):
            share_lost = self.review.share_lost if self.game.is_over else None
            quest = QuestResult(self.kind.road, self.kind.day, self.stars, share_lost)
        return Record(
            self.token,
            self.game,
            self.turns,
            self.advisor.name,
            self.assisted,
            clock.now(),
            duel,
            quest,
            self.is_forfeited,
        )

    def _move(self, action: Action, agent: str | None) -> None:
        if not self.is_settled:
            self.is_settled = True
            self.rivals = self._call_rivals()
            self._began_unassisted = not self.assisted
        self.turns += (Turn(agent, self.advisor.suggestion(self.game.state)),)
        self.game = self.game.play(action)
        self._hinted = False
        self.questioned = None
        self._on_change(self)

    def _call_rivals(self) -> list[Rival]:
        named = {self.advisor.honest_name: self.advisor.agent} if isinstance(self.kind, Duel) else {}
        if isinstance(self.kind, Quest):
            named = {agent.name: agent for agent in rivals_on(graph_of(self.rules))}
        return [Rival(name, agent, agent.play(self.game.seed)) for name, agent in named.items()]
