"""Records as rows of the history, and back. A row that makes no sense raises one of `BAD_ROW`."""

import json
from datetime import date, datetime
from functools import lru_cache
from typing import Any, get_args

from rpg_tui.game.game import Game, Move
from rpg_tui.game.rules import Action, Rules, State
from rpg_tui.game.rules_file import format_rules, parse_rules
from rpg_tui.storage.record import Card, DuelResult, Outcome, QuestResult, Record, Turn

BAD_ROW = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
MOST_STARS = 3

_rules_in = lru_cache(maxsize=4096)(parse_rules)


def game_row(record: Record) -> dict[str, Any]:
    game = record.game
    quest = record.quest
    moves = [
        [move.action, move.after.health, move.after.gold, turn.agent is not None, turn.suggested]
        for move, turn in zip(game.moves, record.turns, strict=True)
    ]
    return {
        "token": record.token,
        "finished": record.finished.isoformat(),
        "rules": format_rules(game.rules),
        "seed": str(game.seed),
        "moves": json.dumps(moves),
        "agent": _valid_unicode(record.agent),
        "assisted": record.assisted,
        "given_up": record.given_up,
        "forfeited": record.forfeited,
        "rival": record.duel and _valid_unicode(record.duel.rival),
        "duel": record.duel and record.duel.outcome,
        "road": quest and quest.road,
        "day": quest and quest.day and quest.day.isoformat(),
        "stars": quest and quest.stars,
        "share_lost": quest and quest.share_lost,
    }


def record_in(row: dict[str, Any]) -> Record:
    """A row of history 1 lacks the columns from `token` on."""
    rules = _rules_in(row["rules"])
    moves, turns = _moves_in(rules, row["moves"], str(row["agent"]))
    game = Game(rules, int(row["seed"]), moves)
    if not game.moves or game.is_over == bool(row.get("given_up")):
        raise ValueError("the game is cut off")
    if row["duel"] not in (None, *get_args(Outcome)):
        raise ValueError("the duel has no outcome")
    return Record(
        row.get("token") or str(row["id"]),
        game,
        turns,
        str(row["agent"]),
        bool(row["assisted"]),
        _moment(row["finished"]),
        DuelResult(str(row["rival"]), row["duel"]) if row["duel"] else None,
        None if row.get("road") is None else quest_in(row),
        bool(row.get("forfeited")),
    )


def quest_in(row: dict[str, Any]) -> QuestResult:
    share_lost = None if row["given_up"] else float(row["share_lost"])
    if row["stars"] not in range(MOST_STARS + 1) or not 0 <= (share_lost or 0) < float("inf"):
        raise ValueError("the quest has no result")
    day = None if row["day"] is None else date.fromisoformat(row["day"])
    return QuestResult(str(row["road"]), day, int(row["stars"]), share_lost)


def card_row(card: Card) -> tuple[str, str, int, str]:
    return format_rules(card.rules), json.dumps(card.state), card.solved, card.answered.isoformat()


def card_in(row: dict[str, Any]) -> Card:
    state = State(*map(int, json.loads(row["state"])))
    return Card(_rules_in(row["rules"]), state, max(0, int(row["solved"])), _moment(row["answered"]))


@lru_cache(maxsize=16_384)
def _moves_in(rules: Rules, text: str, agent: str) -> tuple[tuple[Move, ...], tuple[Turn, ...]]:
    moves = []
    turns = []
    state = rules.start
    for action, health, gold, by_agent, suggested in json.loads(text):
        possible = [] if rules.is_over(state) else rules.outcomes(state, Action(action))
        after = possible[possible.index(State(state.round + 1, health, gold))]
        moves.append(Move(state, Action(action), after))
        turns.append(Turn(agent if by_agent else None, tuple(map(Action, suggested))))
        state = after
    return tuple(moves), tuple(turns)


def _moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.astimezone()


def _valid_unicode(name: str) -> str:
    """A file's name need not be."""
    return name.encode(errors="replace").decode()
