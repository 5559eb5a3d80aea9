"""`solve`, `evaluate` and `simulate`: how well an agent plays, exactly or by sample."""

import sys
import time
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import click

from rpg_tui import api
from rpg_tui.cli.choices import chosen_agent, chosen_rules, first_seed, opened, rules_and_files
from rpg_tui.cli.options import Given
from rpg_tui.cli.output import print_figures, print_json, print_table, progress_bar
from rpg_tui.coach import agent_words
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game import words
from rpg_tui.game.disk import require_suffix, require_writable
from rpg_tui.game.errors import InputError
from rpg_tui.game.roads import road_range
from rpg_tui.game.rules_file import describe_rules
from rpg_tui.game.trace import format_trace
from rpg_tui.learning.network import EPISODES
from rpg_tui.play.autoplay import Tally

COSTLIEST = 5


def solve_game(given: Given, as_json: bool) -> None:
    score = Score(solve(chosen_rules(given)))
    if as_json:
        print_json(_play_fields(score))
    else:
        print_figures(f"Best play ({describe_rules(score.agent.rules)})", _play_figures(score).items())


def evaluate(given: Given, names: Sequence[str], epsilon: float, roads: str | None, as_json: bool) -> None:
    if roads is not None:
        _require_no_rules(given, "--roads names the roads")
        for name in names:
            shares = _shares(name, road_range(roads), epsilon)
            if as_json:
                fields = {
                    "roads": len(shares),
                    "mean_share": fmean(shares.values()),
                    "worst_share": min(shares.values()),
                }
                print_json(fields | {"agent": name} if len(names) > 1 else fields)
            else:
                _print_shares(name, shares)
        return
    rules, files = rules_and_files(given, names)
    Score(solve(rules), epsilon)  # refuses a bad ε before any training
    scores = [Score(opened(name, rules, files), epsilon) for name in names]
    if len(scores) == 1:
        print_score(scores[0], as_json)
    elif as_json:
        for name, score in zip(names, scores, strict=True):
            print_score(score, as_json, agent=name)
    else:
        columns = [_figures(score) for score in scores]
        click.secho(f"Exact scores{_setting(scores[0])}", bold=True)
        rows = [(label, *(column[label] for column in columns)) for label in columns[0]]
        print_table(("", *(f">{name}" for name in names)), rows)


def _shares(name: str, roads: list[str], epsilon: float) -> dict[str, float]:
    """Of the optimum, on each road."""
    shares = {}
    with progress_bar(f"Scoring {name}") as progress:
        for road in roads:
            score = api.evaluate(name, api.road(road), epsilon)
            shares[road] = score.value / score.optimal_value
            progress(len(shares), len(roads))
    return shares


def _print_shares(name: str, shares: dict[str, float]) -> None:
    worst = min(shares, key=shares.__getitem__)
    rows = {f"Road {road}": share for road, share in shares.items()}
    rows["Mean"] = fmean(shares.values())
    rows[f"Worst, on road {worst}"] = shares[worst]
    title = f"Share of the optimum that {name} gets on {words.counted(len(shares), 'road')}"
    print_figures(title, [(label, words.percent(share)) for label, share in rows.items()])


def train_network(given: Given, roads: str | None, episodes: int | None, out: str, as_json: bool) -> None:
    _require_no_rules(given, "A network trains on random roads, or on those of --roads X..Y")
    require_suffix(out, ".npz")
    require_writable(out)
    episodes = EPISODES if episodes is None else episodes
    with progress_bar("Training") as progress:
        began = time.perf_counter()
        network = api.train_network(roads, episodes, given.seed or 0, progress)
        seconds = time.perf_counter() - began
    api.save(network, out)
    if as_json:
        print_json({"episodes": episodes, "seconds": seconds})
    else:
        file = click.format_filename(out)
        click.echo(f"Trained {words.counted(episodes, 'episode')} in {seconds:.2f} s and saved {file}")
        click.echo("To score it on many roads, give `evaluate` the file and --roads 1..200.")


def _require_no_rules(given: Given, reason: str) -> None:
    if given.rules_file or given.road or given.changes:
        raise InputError(f"{reason}, so leave out --rules, --road, --health, --rounds and --target.")


def print_score(score: Score, as_json: bool, **more_fields: object) -> None:
    agent = score.agent
    rules = score.agent.rules
    costliest = score.costliest(COSTLIEST)
    if as_json:
        errors = ("optimal_value", "believed", "wrong_states", "untried", "max_q_error")
        wrong = [
            each.state._asdict()
            | {"picks": list(map(str, each.picks)), "best": list(map(str, each.best))}
            | {"reached": each.reached, "cost": each.cost}
            for each in costliest
        ]
        fields = _play_fields(score) | {name: getattr(score, name) for name in errors}
        print_json(fields | more_fields | {"costliest": wrong})
        return
    print_figures(f"Exact score of {agent.name}{_setting(score)}", _figures(score).items())
    if caveat := agent_words.caveat(agent):
        click.echo(caveat)
    if costliest:
        click.secho("\nCostliest wrong states", bold=True)
        print_table(
            (">round", ">health", ">gold", "AI picks", "best", ">reached", ">cost a game"),
            [
                (
                    *(f"{number:,}" for number in each.state),
                    *(words.either(each.picks), words.either(each.best)),
                    *(words.percent(each.reached), words.gap(rules, each.cost)),
                )
                for each in costliest
            ],
        )


def _setting(score: Score) -> str:
    epsilon = f" with ε {score.epsilon:g}" if score.epsilon else ""
    return f"{epsilon} ({describe_rules(score.agent.rules)})"


def _play_fields(score: Score) -> dict[str, Any]:
    figures = {name: getattr(score, name) for name in ("value", "mean_gold", "death_rate")}
    return {"states": score.agent.graph.states, **figures}


def _play_figures(score: Score) -> dict[str, str]:
    rules = score.agent.rules
    return {
        "Decision states": f"{score.agent.graph.states:,}",
        **({} if rules.target is None else {words.capital(words.aim(rules)): f"{score.value:.3f}%"}),
        "Expected final gold": f"{score.mean_gold:,.3f}",
        "Deaths": words.percent(score.death_rate),
    }


def _figures(score: Score) -> dict[str, str]:
    rules = score.agent.rules
    error = score.max_q_error
    return _play_figures(score) | {
        "It believes it gets": agent_words.state_value(score.agent, rules.start),
        "Best play gets": words.amount(rules, score.optimal_value),
        "Wrong states": f"{score.wrong_states:,}",
        "Untried moves": "–" if score.untried is None else f"{score.untried:,}",
        "Largest Q-value error": "–" if error is None else words.gap(rules, error),
    }


def simulate(given: Given, agent: str, games: int, as_json: bool) -> None:
    player = chosen_agent(given, agent)
    first = first_seed(given)
    tally = Tally()
    with progress_bar("Playing") as progress:
        for seed in range(first, first + games):
            game = player.play(seed)
            tally.add(game)
            if not as_json:
                sys.stdout.write(f"Game {tally.games}, seed {seed}\n{format_trace(game.moves)}\n\n")
            if tally.games % 5_000 == 0 and (as_json or not sys.stdout.isatty()):
                progress(tally.games, games)
    gold = tally.gold / games
    deaths = tally.deaths / games
    value = tally.result / games
    if as_json:
        print_json({"games": games, "mean_gold": gold, "death_rate": deaths, "value": value, "seed": first})
        return
    score = Score(player)
    figures = [
        ("Mean gold", f"{gold:,.1f} (expected {score.mean_gold:,.1f})"),
        ("Deaths", f"{words.percent(deaths)} (expected {words.percent(score.death_rate)})"),
    ]
    if player.rules.target is not None:
        figures.append(("Target reached", f"{value:.1f}% (expected {score.value:.1f}%)"))
    print_figures(f"{words.counted(games, 'game')} by {player.name}", figures)
