"""The state of play: the game, who moves, what advice is shown, undo and the duel."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime
from typing import Literal, get_args

from rpg_tui.coach.grading import Grade, grade
from rpg_tui.game.game import Game
from rpg_tui.game.rules import Action
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.autoplay import AutoPlay, Tally
from rpg_tui.play.duel import DuelResult, Rival, judge
from rpg_tui.storage.record import Duel, Outcome, Record, Turn

Level = Literal["always", "warn", "after", "off"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Match:
    game: Game
    turns: tuple[Turn, ...]
    questioned: Action | None  # a move that waits for "play anyway" or "rethink"
    _rival: Rival | None

    def __init__(
        self, advisor: Advisor, seed: int, level: Level, on_finish: Callable[[Record], None]
    ) -> None:
        self.advisor, self.rules, self.level = advisor, advisor.rules, level
        self.auto = AutoPlay()
        self.is_duel = False
        self._on_finish = on_finish
        self._tallies: dict[str, Tally] = {}
        self._duels: dict[str, Counter[Outcome]] = {}
        self.new_game(seed)

    @property
    def tally(self) -> Tally:
        return self._tallies.setdefault(self.advisor.name, Tally())

    @property
    def rival(self) -> Rival | None:
        """The advisor, until the first move of the duel settles who it is for this game."""
        if not self.is_duel:
            return None
        if self._rival is None or not self.turns:
            self._rival = Rival(self.advisor.honest_name, self.advisor.agent.play(self.game.seed))
        return self._rival

    def duels_against(self, name: str) -> Counter[Outcome]:
        return self._duels.setdefault(name, Counter())

    @property
    def shows_advice(self) -> bool:
        """Whether advice on the coming move is on screen."""
        return not self.game.is_over and (self.level == "always" or self.auto.is_on or self._hinted)

    @property
    def shows_last_move(self) -> bool:
        """Whether the advice on the move just made may be shown."""
        return bool(self.turns) and (self.level == "after" or self.turns[-1].by_agent)

    @property
    def shows_verdicts(self) -> bool:
        """Whether the moves so far may be marked."""
        return self.game.is_over or self.level in ("always", "after") or self.auto.is_on

    @property
    def duel_result(self) -> DuelResult | None:
        return judge(self.game, self.rival.game) if self.rival and self.game.is_over else None

    def new_game(self, seed: int | None = None) -> None:
        self.game = Game(self.rules, self.game.seed + 1 if seed is None else seed)
        self.turns = ()
        self.assisted = self._tallied = False
        self._rival = None
        self._movers: set[str | None] = set()  # the agents that have moved; None is the player
        self._enter_position()

    def play(self, action: Action) -> None:
        """The player's move, which takes over from auto-play. At `warn` a bad one is first questioned."""
        if self.game.is_over:
            return
        unadvised = self.level == "warn" and not self.shows_advice
        self.auto.is_on = False
        if unadvised and grade(self.rules, self.game.state, action).grade >= Grade.MISTAKE:
            self.questioned = action
            self.assisted = True
        else:
            self._move(action, by_agent=False)

    def play_anyway(self) -> None:
        if self.questioned is not None:
            self._move(self.questioned, by_agent=False)

    def rethink(self) -> None:
        self.questioned = None

    def agent_move(self) -> None:
        if not self.game.is_over:
            self.assisted = True
            self._move(self.advisor.agent.choose(self.game), by_agent=True)

    def undo(self) -> None:
        self.auto.is_on = False
        if self.questioned is not None:
            self.rethink()
        elif self.turns:
            self.turns = self.turns[:-1]
            self.game = self.game.rewound(len(self.turns))
            self.assisted = True
            self._enter_position()

    def hint(self) -> None:
        if not self.game.is_over:
            self._hinted = self.assisted = True
            self.rethink()

    def note_outside_help(self) -> None:
        """Other screens show exact values, which is advice to a game that is under way."""
        self.assisted |= bool(self.turns) and not self.game.is_over

    def set_level(self, level: Level) -> None:
        self.level = level
        self.assisted |= self.shows_advice
        self.rethink()

    def toggle_auto(self) -> None:
        self.auto.is_on = not self.auto.is_on
        self.hint()  # the choice is on show before it is made, and stays on show in a pause

    def _move(self, action: Action, by_agent: bool) -> None:
        if not self.turns:
            self._rival = self.rival  # settled from here on
        self._movers.add(self.advisor.name if by_agent else None)
        self.turns += (Turn(by_agent, self.advisor.agent.best(self.game.state)),)
        self.game = self.game.play(action)
        self._enter_position()
        if self.game.is_over:
            self._finish()

    def _enter_position(self) -> None:
        self._hinted = False
        self.questioned = None
        self.assisted |= self.shows_advice

    def _finish(self) -> None:
        rival, result = self.rival, self.duel_result
        duel = Duel(rival.name, result.outcome) if rival and result else None
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        # A game counts once in a tally, however often its ending is undone.
        if not self._tallied and self._movers == {self.advisor.name}:
            self.tally.add(self.game, self.advisor.score)
        elif not self._tallied and duel and None in self._movers:
            self.duels_against(duel.rival)[duel.outcome] += 1
        self._tallied = True
        self._on_finish(Record(self.game, self.turns, self.advisor.name, self.assisted, duel, now))
