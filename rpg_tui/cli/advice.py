"""`advise` and `review`: what the solver says of a position, and of whole games."""

import json
import sys
from functools import cache
from typing import Any

import click

from rpg_tui.cli.choices import opened, rules_and_files
from rpg_tui.cli.options import Given
from rpg_tui.cli.output import print_json, print_table
from rpg_tui.coach import agent_words
from rpg_tui.coach.reasons import why_advice, why_move
from rpg_tui.coach.review import GradedMove, review
from rpg_tui.exact.agent import Agent
from rpg_tui.exact.graph import graph_of
from rpg_tui.exact.lookahead import Outcome, look_ahead
from rpg_tui.game import words
from rpg_tui.game.disk import naming_file, read_text
from rpg_tui.game.errors import InputError
from rpg_tui.game.game import Move
from rpg_tui.game.rules import ACTIONS, CLASSIC, State
from rpg_tui.game.trace import MAX_BYTES, parse_traces


def advise(given: Given, round_: int, health_: int, gold: int, agent: str, as_json: bool) -> None:
    state = State(round_, health_, gold)
    rules, files = rules_and_files(given, [agent])
    graph_of(rules).node(state)  # refuses a state that cannot occur before any training
    (_print_json if as_json else _print_tables)(opened(agent, rules, files), state)


def _print_json(agent: Agent, state: State) -> None:
    options = look_ahead(agent.rules, state)
    columns: dict[str, Any] = {
        "q": agent.values(state),
        "exact_q": [option.worth for option in options],
        "visits": agent.tries(state),
        "doom": [option.doom for option in options],
        "death": [option.death for option in options],
        "outcomes": [list(map(_fields, option.outcomes)) for option in options],
    }
    named = {key: dict(zip(map(str, ACTIONS), column, strict=True)) for key, column in columns.items()}
    print_json(
        {
            **state._asdict(),
            "best": list(map(str, agent.best(state))),
            **named,
            "reason": why_advice(agent, state),
        }
    )


def _fields(outcome: Outcome) -> dict[str, Any]:
    roll, (_, health, gold), value, doomed, _ = outcome
    return {"roll": roll, "health": health, "gold": gold, "value": value, "doomed": doomed}


def _print_tables(agent: Agent, state: State) -> None:
    rules = agent.rules
    options = look_ahead(agent.rules, state)
    click.secho(f"{agent.name} in {words.position(state)}: {words.aim(rules)}", bold=True)
    print_table(
        ("  action", ">learned", ">exact", ">tries", ">fatal now", ">dies in the end"),
        [
            (
                f"{'★' if option.action in agent.best(state) else ' '} {option.action}",
                learned,
                words.amount(rules, option.worth),
                "–" if tries is None else f"{tries:,}",
                words.percent(option.doom),
                words.percent(option.death),
            )
            for option, learned, tries in zip(
                options, agent_words.values(agent, state), agent.tries(state), strict=True
            )
        ],
    )
    click.echo(" ".join(filter(None, [why_advice(agent, state), agent_words.caveat(agent)])))
    click.secho("\nWhat follows: a move's exact value is the mean of its rows", bold=True)
    print_table(
        ("action", ">roll", ">health", ">gold", ">learned", ">exact", ""),
        [
            (
                "" if place else str(option.action),
                "" if outcome.roll is None else str(outcome.roll),
                f"{outcome.state.health:,}",
                f"{outcome.state.gold:,}",
                agent_words.state_value(agent, outcome.state),
                words.amount(rules, outcome.value),
                "fatal" if outcome.doomed else "",
            )
            for option in options
            for place, outcome in enumerate(option.outcomes)
        ],
    )


def review_file(given: Given, file: str, agent: str | None, as_json: bool) -> None:
    if file == given.rules_file == "-":
        raise InputError("Standard input cannot hold both the rules and the games. Put one in a file.")
    rules, files = rules_and_files(given, [agent] if agent else [])
    text = read_text(file, MAX_BYTES)
    with naming_file(file):
        games = parse_traces(text, rules)
    # Nobody asked for an agent, so none is trained for other rules: the solver stands in.
    _print_reviews(games, opened(agent or ("q" if rules == CLASSIC else "exact"), rules, files), as_json)


def _print_reviews(games: list[tuple[Move, ...]], agent: Agent, as_json: bool) -> None:
    rules = agent.rules

    # Thousands of games share a few hundred moves, so each is put into words once.
    @cache
    def fields(graded: GradedMove) -> dict[str, object]:
        state, action, _ = graded.move
        verdict = graded.verdict
        return {
            **state._asdict(),
            "action": str(action),
            "agent": list(map(str, agent.best(state))),
            "best": list(map(str, verdict.best)),
            "lost": verdict.lost,
            "luck": graded.luck,
            "grade": str(verdict.grade),
            "why": why_move(rules, state, action),
        }

    @cache
    def row(graded: GradedMove) -> tuple[str, ...]:
        state, action, _ = graded.move
        verdict = graded.verdict
        choices = (str(action), words.either(agent.best(state)), words.either(verdict.best))
        marks = (
            words.gap(rules, verdict.lost, unit=False),
            str(verdict.grade),
            words.signed(graded.luck, "z,.1f"),
        )
        return (str(state.round), *choices, *marks)

    for number, moves in enumerate(games, start=1):
        game = review(rules, moves)
        if as_json:
            totals = {
                "final_gold": game.final_gold,
                "expected": game.expected,
                "lost": game.lost,
                "luck": game.luck,
            }
            sys.stdout.write(json.dumps({**totals, "moves": list(map(fields, game.moves))}) + "\n")
            continue
        accuracy = words.accuracy(game.best_decisions, len(game.decisions))
        click.secho(f"Game {number}: {game.final_gold:,} gold, {accuracy}", bold=True)
        print_table((">round", "you", "agent", "best", ">lost", "grade", ">luck"), map(row, game.moves))
        reasons = [f"  {graded.move.before.round}: {fields(graded)['why']}" for graded in game.moves]
        click.echo("\n".join([*reasons, game.ledger_line(), ""]))
