"""An agent's exact score, as `solve`, `evaluate` and `train` print it."""

from typing import Any

from rpg_tui.cli.output import print_figures, print_json, print_table
from rpg_tui.exact.scoring import Score
from rpg_tui.game import words
from rpg_tui.game.rules_file import describe_rules

COSTLIEST = 5


def print_solution(score: Score, as_json: bool) -> None:
    if as_json:
        print_json(_play_fields(score))
    else:
        print_figures(f"Best play ({describe_rules(score.agent.rules)})", _play_figures(score))


def print_score(score: Score, as_json: bool, **more_fields: float) -> None:
    agent, rules = score.agent, score.agent.rules
    costliest = score.costliest(COSTLIEST)
    if as_json:
        errors = ("optimal_value", "wrong_states", "untried", "max_q_error")
        wrong = [
            each.state._asdict()
            | {"picks": list(map(str, each.picks)), "best": list(map(str, each.best))}
            | {"reached": each.reached, "cost": each.cost}
            for each in costliest
        ]
        fields = _play_fields(score) | {name: getattr(score, name) for name in errors}
        print_json(fields | more_fields | {"costliest": wrong})
        return

    figures = [
        ("Best play gets", words.amount(rules, score.optimal_value)),
        ("Wrong states", f"{score.wrong_states:,}"),
        ("Untried moves", f"{score.untried:,}"),
        ("Largest Q-value error", words.amount(rules, score.max_q_error)),
    ]
    print_figures(f"Exact score of {agent.name} ({describe_rules(rules)})", _play_figures(score) + figures)
    if agent.is_discounted:
        print(words.discount_note(agent))
    if costliest:
        print("\nCostliest wrong states")
        print_table(
            (">round", ">health", ">gold", "agent picks", "best", ">reached", ">cost a game"),
            [
                (
                    *(f"{number:,}" for number in each.state),
                    *(words.either(each.picks), words.either(each.best)),
                    *(words.percent(each.reached), words.gap(rules, each.cost)),
                )
                for each in costliest
            ],
        )


def _play_fields(score: Score) -> dict[str, Any]:
    figures = {name: getattr(score, name) for name in ("value", "mean_gold", "death_rate")}
    return {"states": score.agent.graph.states, **figures}


def _play_figures(score: Score) -> list[tuple[str, str]]:
    rules = score.agent.rules
    chance = [] if rules.target is None else [(words.aim(rules).capitalize(), f"{score.value:.3f}%")]
    return [
        ("Decision states", f"{score.agent.graph.states:,}"),
        *chance,
        ("Expected final gold", f"{score.mean_gold:,.3f}"),
        ("Deaths", words.percent(score.death_rate)),
    ]
