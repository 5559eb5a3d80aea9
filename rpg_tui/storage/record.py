"""What is kept of a game, and of practice."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Literal, NamedTuple

from rpg_tui.game.game import Game
from rpg_tui.game.rules import Action, Rules, State

Outcome = Literal["won", "lost", "drawn"]
IN_TRAINING = " in training"  # ends the name of a rival that had not finished learning


class Turn(NamedTuple):
    agent: str | None  # the one that made the move, or None for the player
    suggested: tuple[Action, ...]  # the advisor's choice at the time, shown or not; empty if it had none


class DuelResult(NamedTuple):
    rival: str
    outcome: Outcome


class QuestResult(NamedTuple):
    road: str  # its name or number; empty for a user's own rules
    day: date | None  # if it was the road of the day on which it began
    stars: int
    share_lost: float | None  # of the optimum; None if it was given up


class Record(NamedTuple):
    token: str  # a contest is stored again after each move, under the same token
    game: Game
    turns: tuple[Turn, ...]
    agent: str
    assisted: bool
    finished: datetime
    duel: DuelResult | None = None
    quest: QuestResult | None = None
    forfeited: bool = False  # a contest that began unassisted and then had help, which is a loss
    replay: bool = False  # not stored: it follows from the games before

    @property
    def given_up(self) -> bool:
        return not self.game.is_over

    @property
    def rated(self) -> bool:
        return not self.assisted and not self.replay

    @property
    def counts_as_contest(self) -> bool:
        """Asking for help must not take a contest that is going badly off the record."""
        return self.rated or (self.forfeited and not self.replay)


class Card(NamedTuple):
    """A position that has been practised."""

    rules: Rules
    state: State
    solved: int  # times in a row
    answered: datetime


def with_replays_marked(records: Iterable[Record]) -> list[Record]:
    """A replay has the rules and the seed of an earlier game, or is a second quest on a road."""
    marked = []
    seen = set[tuple[Rules, int | None]]()
    for record in records:
        keys = {(record.game.rules, record.game.seed)} | (
            {(record.game.rules, None)} if record.quest else set()
        )
        marked.append(record if seen.isdisjoint(keys) else record._replace(replay=True))
        seen |= keys
    return marked
