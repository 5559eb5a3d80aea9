"""Commands that ask an agent or the solver: advise, simulate, solve, evaluate and export."""

import sys

import click

from rpg_tui.cli.options import AGENT_HELP, Given, agent_option, common_options, examples, json_option
from rpg_tui.cli.output import print_figures, print_json, print_table, progress_bar
from rpg_tui.game.dice import fresh_seed
from rpg_tui.game.disk import replacing
from rpg_tui.game.rules import ACTIONS, State
from rpg_tui.game.trace import format_trace


@click.command(
    epilog=examples("advise 3 9 30", "advise 3 4 80 --agent textbook --json"),
    context_settings={"ignore_unknown_options": True},  # so that -1 is a number, and is refused as one
)
@click.argument("round_", metavar="ROUND", type=int)
@click.argument("health_", metavar="HEALTH", type=int)
@click.argument("gold", type=int)
@common_options
@agent_option
@json_option
def advise(given: Given, round_: int, health_: int, gold: int, agent: str, as_json: bool) -> None:
    """Show an agent's advice for one state."""
    from rpg_tui.coach import reasons
    from rpg_tui.exact import solver
    from rpg_tui.exact.graph import graph_of
    from rpg_tui.game import words
    from rpg_tui.storage import catalog

    state = State(round_, health_, gold)
    if agent in catalog.LEARNED:
        graph_of(given.rules()).node(state)  # refuses a state that cannot occur before any training
    advisor = given.agent(agent)
    rules, exact = advisor.rules, solver.solve(advisor.rules)
    columns = {"q": advisor.values(state), "exact_q": exact.values(state), "visits": advisor.tries(state)}
    best, reason = advisor.best(state), reasons.why_advice(advisor, state)
    if as_json:
        named = {key: dict(zip(map(str, ACTIONS), column, strict=True)) for key, column in columns.items()}
        print_json({**state._asdict(), "best": list(map(str, best)), **named, "reason": reason})
        return
    click.secho(f"{advisor.name} in {words.position(state)}: {words.aim(rules)}", bold=True)
    print_table(
        ("  action", ">learned", ">exact", ">tries"),
        [
            (
                f"{'★' if action in best else ' '} {action}",
                *("untried" if value is None else words.amount(rules, value) for value in (q, exact_q)),
                "–" if tries is None else f"{tries:,}",
            )
            for action, q, exact_q, tries in zip(ACTIONS, *columns.values(), strict=True)
        ],
    )
    click.echo(f"{reason}\n{words.discount_note(advisor)}" if advisor.is_discounted else reason)


@click.command(epilog=examples("simulate --seed 7", "simulate --agent random --games 1000 --json"))
@common_options
@agent_option
@click.option(
    "--games", type=click.IntRange(min=1), default=1, show_default=True, metavar="N", help="How many."
)
@json_option
def simulate(given: Given, agent: str, games: int, as_json: bool) -> None:
    """Print games that an agent plays.

    The first game has --seed, and each next one has one more.
    """
    from rpg_tui.exact.scoring import Score
    from rpg_tui.game import words

    player = given.agent(agent)
    first = fresh_seed() if given.seed is None else given.seed
    gold = result = deaths = 0
    with progress_bar("Playing") as progress:
        for number in range(1, games + 1):
            game = player.play(first + number - 1)
            gold += game.state.gold
            result += player.rules.payoff(game.state.gold)
            deaths += game.state.health == 0
            if not as_json:
                sys.stdout.write(f"Game {number}, seed {game.seed}\n{format_trace(game.moves)}\n\n")
            if number % 5_000 == 0 and (as_json or not sys.stdout.isatty()):
                progress(number, games)
    if as_json:
        means = {"mean_gold": gold / games, "death_rate": deaths / games, "value": result / games}
        print_json({"games": games, **means, "seed": first})
        return
    score = Score(player)
    figures = [
        ("Mean gold", f"{gold / games:,.1f} (expected {score.mean_gold:,.1f})"),
        ("Deaths", f"{words.percent(deaths / games)} (expected {words.percent(score.death_rate)})"),
    ]
    if player.rules.target is not None:
        figures.append(("Target reached", f"{result / games:.1f}% (expected {score.value:.1f}%)"))
    print_figures(f"{words.counted(games, 'game')} by {player.name}", figures)


@click.command(epilog=examples("solve", "solve --target 100", "solve --health 45 --rounds 15 --json"))
@common_options
@json_option
def solve(given: Given, as_json: bool) -> None:
    """Solve the game exactly."""
    from rpg_tui.cli.scores import print_solution
    from rpg_tui.exact import scoring, solver

    print_solution(scoring.Score(solver.solve(given.rules())), as_json)


@click.command(
    help=f"Score an agent exactly, and list its costliest errors.\n\nA is {AGENT_HELP}",
    epilog=examples("evaluate textbook", "evaluate random --json"),
)
@click.argument("agent", metavar="A")
@common_options
@json_option
def evaluate(given: Given, agent: str, as_json: bool) -> None:
    from rpg_tui.cli.scores import print_score
    from rpg_tui.exact.scoring import Score

    print_score(Score(given.agent(agent)), as_json)


@click.command(
    help=f"Write an agent's table as CSV or as a dense array.\n\nA is {AGENT_HELP}",
    epilog=examples("export q", "export exact --out exact.csv", "export mc --out mc.npy"),
)
@click.argument("agent", metavar="A")
@common_options
@click.option(
    "--out", default="-", metavar="FILE", help="CSV, or .npy for Q[t,h,g,a].  [default: CSV on stdout]"
)
def export(given: Given, agent: str, out: str) -> None:
    from rpg_tui.storage import catalog
    from rpg_tui.storage.csv_file import write_csv

    if out == "-":
        write_csv(given.agent(agent), sys.stdout.buffer)
        sys.stdout.flush()
        return
    with replacing(out) as file:
        if agent in catalog.NAMES:
            catalog.require_writable_as(out, given.rules())
        catalog.writer_for(out, write_csv)(given.agent(agent), file)
