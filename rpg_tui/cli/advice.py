"""`advise` and `review`: one position or whole games, with the AI's choices beside the best ones."""

from functools import cache
from typing import Any

import click

from rpg_tui.cli.choices import opened, rules_and_files
from rpg_tui.cli.options import Given
from rpg_tui.cli.output import print_json, print_table
from rpg_tui.coach import agent_words
from rpg_tui.coach.grading import grade
from rpg_tui.coach.reasons import advised, why_advice, why_move
from rpg_tui.coach.review import GradedMove, review
from rpg_tui.exact.agent import Agent
from rpg_tui.exact.graph import graph_of
from rpg_tui.exact.lookahead import Branch, look_ahead
from rpg_tui.game import words
from rpg_tui.game.disk import naming_file, read_text
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, CLASSIC, State
from rpg_tui.game.trace import MAX_BYTES, parse_traces


def advise(given: Given, round_: int, health_: int, gold: int, agent: str, as_json: bool) -> None:
    state = State(round_, health_, gold)
    rules, files = rules_and_files(given, [agent])
    graph_of(rules).node(state)  # refuses a state that cannot occur before any training
    ai = opened(agent, rules, files)
    if as_json:
        print_json(_advice_fields(ai, state))
    else:
        _print_moves(ai, state)
        _print_outcomes(ai, state)


def _advice_fields(ai: Agent, state: State) -> dict[str, Any]:
    _, worth, doom, death, outcomes = zip(*look_ahead(ai.rules, state), strict=True)
    columns: dict[str, Any] = {
        "q": ai.values(state),
        "exact_q": worth,
        "visits": ai.tries(state),
        "doom": doom,
        "death": death,
        "outcomes": [list(map(_branch_fields, each)) for each in outcomes],
    }
    by_action = {key: dict(zip(map(str, ACTIONS), column, strict=True)) for key, column in columns.items()}
    best = list(map(str, ai.best(state)))
    return {**state._asdict(), "best": best, **by_action, "reason": why_advice(ai, state)}


def _branch_fields(branch: Branch) -> dict[str, Any]:
    roll, (_, health, gold), value, doomed, _ = branch
    return {"roll": roll, "health": health, "gold": gold, "value": value, "doomed": doomed}


def _print_moves(ai: Agent, state: State) -> None:
    rules = ai.rules
    rows = []
    for action, worth, doom, death, _ in look_ahead(rules, state):
        verdict = grade(rules, state, action)
        tries = ai.tries(state)[action]
        rows.append(
            (
                f"◆ {action}" if action in advised(ai, state) else f"  {action}",
                agent_words.values(ai, state)[action],
                words.amount(rules, worth),
                "" if verdict.lost or verdict.is_decided else "✓",
                "–" if tries is None else f"{tries:,}",
                words.percent(doom),
                words.percent(death),
            )
        )
    click.secho(f"{ai.name} in {words.position(state)}: {words.aim(rules)}", bold=True)
    print_table(("  move", ">learned", ">exact", "", ">tries", ">fatal now", ">dies in the end"), rows)
    click.secho("  ◆ the AI's choice   ✓ the best move", dim=True)
    click.echo(f"{why_advice(ai, state)} {agent_words.caveat(ai)}".rstrip())


def _print_outcomes(ai: Agent, state: State) -> None:
    rows = [
        (
            "" if index else str(option.action),
            "" if roll is None else str(roll),
            f"{after.health:,}",
            f"{after.gold:,}",
            agent_words.state_value(ai, after),
            words.amount(ai.rules, value),
            "fatal" if doomed else "",
        )
        for option in look_ahead(ai.rules, state)
        for index, (roll, after, value, doomed, _) in enumerate(option.branches)
    ]
    click.secho("\nWhat follows: a move's exact value is the mean of its rows", bold=True)
    print_table(("move", ">roll", ">health", ">gold", ">learned", ">exact", ""), rows)


def review_file(given: Given, file: str, agent: str | None, as_json: bool) -> None:
    if file == given.rules_file == "-":
        raise InputError("Standard input cannot hold both the rules and the games. Put one in a file.")
    rules, files = rules_and_files(given, [agent] if agent else [])
    text = read_text(file, MAX_BYTES)
    with naming_file(file):
        games = parse_traces(text, rules)
    # Nobody asked for an agent, so none is trained for other rules: the solver stands in.
    ai = opened(agent or ("q" if rules == CLASSIC else "exact"), rules, files)

    for number, moves in enumerate(games, start=1):
        game = review(rules, moves)
        fields = [_move_fields(ai, graded) for graded in game.moves]
        if as_json:
            totals = {key: getattr(game, key) for key in ("final_gold", "expected", "lost", "luck")}
            print_json({**totals, "moves": fields})
            continue
        click.secho(f"Game {number}: {game.final_gold:,} gold, {game.accuracy}", bold=True)
        rows = [_move_row(ai, graded) for graded in game.moves]
        print_table((">round", "you", "◆ AI", "✓ best", ">cost", "grade", ">luck"), rows)
        reasons = [f"  {move['round']}: {move['why']}" for move in fields]
        click.echo("\n".join([*reasons, game.ledger_line(), ""]))


@cache  # thousands of games share a few hundred moves
def _move_fields(ai: Agent, graded: GradedMove) -> dict[str, object]:
    (state, action, _), verdict, luck = graded
    return {
        **state._asdict(),
        "action": str(action),
        "agent": list(map(str, ai.best(state))),
        "best": list(map(str, verdict.best)),
        "lost": verdict.lost,
        "luck": luck,
        "grade": verdict.name,
        "why": why_move(ai.rules, state, action),
    }


@cache
def _move_row(ai: Agent, graded: GradedMove) -> tuple[str, ...]:
    (state, action, _), verdict, luck = graded
    return (
        str(state.round),
        str(action),
        words.either(ai.best(state)),
        "–" if verdict.is_decided else words.either(verdict.best),
        words.gap(ai.rules, verdict.lost, unit=False),
        verdict.name,
        words.signed(luck, "z,.1f"),
    )
