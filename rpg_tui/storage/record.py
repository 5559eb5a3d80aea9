"""What is kept of a game and of practice, and how it stands in a row of the history."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from functools import lru_cache
from math import inf
from typing import Any, Literal, NamedTuple, get_args

from rpg_tui.game.game import Game, Move
from rpg_tui.game.rules import Action, Rules, State
from rpg_tui.game.rules_file import format_rules, parse_rules

Duel = Literal["won", "lost", "drawn"]

DUELS = get_args(Duel)
BAD_ROW = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)

_rules_in = lru_cache(maxsize=4096)(parse_rules)
_text_of = lru_cache(maxsize=64)(format_rules)


class Turn(NamedTuple):
    agent: str | None  # the one that made the move, or None for the player
    suggested: tuple[Action, ...]  # the AI's choice at the time, shown or not; empty if it had none


class Record(NamedTuple):
    """A stored game. Its rules and moves stay text until they are needed, since reading them is slow."""

    token: str  # a quest is stored again after each move, under the same token
    finished: datetime
    rules: str
    seed: int
    moves: str
    agent: str
    assisted: bool
    given_up: bool = False  # not finished
    rival: str | None = None
    rival_moves: str | None = None
    duel: Duel | None = None  # for the player, against the rival
    road: str | None = None  # None outside quests, and empty for a quest on the user's own rules
    day: date | None = None  # if it was a day's own quest, begun on that day
    stars: int | None = None
    share_lost: float | None = None
    forfeited: bool = False  # only in games of 0.2.0, where help turned a duel into a loss
    replay: bool = False  # not stored: it follows from the games before

    @property
    def game(self) -> Game:
        """It raises one of `BAD_ROW` if the game is impossible."""
        rules = _rules_in(self.rules)
        game = Game(rules, self.seed, _moves_in(rules, self.moves))
        if not game.moves or game.is_over == self.given_up:
            raise ValueError("the game is cut off")
        return game

    @property
    def turns(self) -> tuple[Turn, ...]:
        return tuple(
            Turn(self.agent if by_agent else None, tuple(map(Action, suggested)))
            for _, _, _, by_agent, suggested in json.loads(self.moves)
        )

    @property
    def rival_game(self) -> Game | None:
        if self.rival_moves is None:
            return None
        rules = _rules_in(self.rules)
        return Game(rules, self.seed, _moves_in(rules, self.rival_moves))

    @property
    def is_readable(self) -> bool:
        try:
            _ = self.game, self.turns, self.rival_game
        except BAD_ROW:
            return False
        return True

    @property
    def is_quest(self) -> bool:
        return self.road is not None

    @property
    def is_waiting(self) -> bool:
        """A quest that was given up under 0.2.0 has no rival's moves, and stays closed."""
        return self.given_up and self.rival_moves is not None

    @property
    def rated(self) -> bool:
        return not self.assisted and not self.replay

    def is_under(self, rules: Rules) -> bool:
        return _comparable(self.rules) == _comparable(_text_of(rules))

    def continues(self, earlier: "Record") -> bool:
        return earlier.given_up and self.moves.startswith(earlier.moves.removesuffix("]"))


class Practised(NamedTuple):
    """A position that has been practised."""

    rules: Rules
    state: State
    solved: int  # times in a row
    answered: datetime


def moves_text(game: Game, turns: Sequence[Turn] = ()) -> str:
    turns = turns or [Turn(None, ())] * len(game.moves)
    moves = [
        [action, after.health, after.gold, turn.agent is not None, turn.suggested]
        for (_, action, after), turn in zip(game.moves, turns, strict=True)
    ]
    return json.dumps(moves)


def with_replays_marked(records: Iterable[Record]) -> list[Record]:
    """A replay has the rules and the seed of an earlier game."""
    marked = list(records)
    games_of_seed = Counter(record.seed for record in marked)
    seen = set()
    for index, record in enumerate(marked):
        if games_of_seed[record.seed] > 1:
            key = (record.seed, _comparable(record.rules))
            marked[index] = record._replace(replay=key in seen)
            seen.add(key)
    return marked


def row_of(record: Record) -> dict[str, Any]:
    row = record._asdict()
    del row["replay"]
    row["finished"] = record.finished.isoformat()
    row["day"] = record.day and record.day.isoformat()
    row["seed"] = str(record.seed)
    for name in ("agent", "rival"):  # a file's name need not be valid Unicode
        row[name] = row[name] and row[name].encode(errors="replace").decode()
    return row


def record_in(row: dict[str, Any]) -> Record:
    """It raises one of `BAD_ROW` if the row makes no sense. A row of an older history lacks some columns."""
    number = row.pop("id")
    row["token"] = row.get("token") or str(number)
    row["finished"] = _moment(row["finished"])
    row["day"] = row.get("day") and date.fromisoformat(row["day"])
    row["seed"] = int(row["seed"])
    for flag in ("assisted", "given_up", "forfeited"):
        row[flag] = bool(row.get(flag))
    record = Record(**row)
    if not all(
        isinstance(text, str) for text in (record.rules, record.moves, record.road or "", record.rival or "")
    ):
        raise ValueError("a column holds no text")
    if record.duel is not None and record.duel not in DUELS:
        raise ValueError("the duel has no result")
    if record.is_quest and (
        record.stars not in range(4) or not (record.given_up or 0 <= row["share_lost"] < inf)
    ):
        raise ValueError("the quest has no result")
    return record


def practised_row(practised: Practised) -> tuple[str, str, int, str]:
    return (
        format_rules(practised.rules),
        json.dumps(practised.state),
        practised.solved,
        practised.answered.isoformat(),
    )


def practised_in(row: dict[str, Any]) -> Practised:
    state = State(*map(int, json.loads(row["state"])))
    return Practised(_rules_in(row["rules"]), state, max(0, int(row["solved"])), _moment(row["answered"]))


@lru_cache(maxsize=16_384)
def _moves_in(rules: Rules, text: str) -> tuple[Move, ...]:
    moves = []
    state = rules.start
    for action, health, gold, _, _ in json.loads(text):
        possible = [] if rules.is_over(state) else rules.outcomes(state, Action(action))
        after = possible[possible.index(State(state.round + 1, health, gold))]
        moves.append(Move(state, Action(action), after))
        state = after
    return tuple(moves)


@lru_cache(maxsize=64)
def _comparable(rules: str) -> str:
    """Equal rules are written alike, but for zeros at the end of a multiplier."""
    return re.sub(r"\.(?:0+|(\d*[1-9])0+)\n", lambda found: f".{found[1]}\n" if found[1] else "\n", rules)


def _moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.astimezone()
