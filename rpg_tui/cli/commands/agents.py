"""Commands that ask an agent or the solver, or move a table in or out."""

import click

from rpg_tui.cli.options import (
    AGENT_HELP,
    FILE,
    Given,
    agent_option,
    common_options,
    complete_agent,
    examples,
    json_option,
)
from rpg_tui.game.rules import State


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
    """Show an agent's advice for one state, and what each move leads to."""
    from rpg_tui.cli.actions.advice import advise

    advise(given, State(round_, health_, gold), agent, as_json)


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
    from rpg_tui.cli.actions.simulation import simulate

    simulate(given, agent, games, as_json)


@click.command(epilog=examples("solve", "solve --target 100", "solve --health 45 --rounds 15 --json"))
@common_options
@json_option
def solve(given: Given, as_json: bool) -> None:
    """Solve the game exactly."""
    from rpg_tui.cli.actions.scores import solve_game

    solve_game(given, as_json)


@click.command(
    help=f"Score an agent exactly, or set several side by side.\n\nA is {AGENT_HELP}",
    epilog=examples("evaluate textbook", "evaluate q --epsilon 0.1", "evaluate q textbook random"),
)
@click.argument("agents", metavar="A...", nargs=-1, required=True, shell_complete=complete_agent)
@common_options
@click.option(
    "--epsilon", type=float, default=0.0, metavar="E", help="Score play that is random with chance E."
)
@json_option
def evaluate(given: Given, agents: tuple[str, ...], epsilon: float, as_json: bool) -> None:
    from rpg_tui.cli.actions.scores import evaluate

    evaluate(given, agents, epsilon, as_json)


@click.command(
    help=f"Write an agent's table as CSV or as a dense array.\n\nA is {AGENT_HELP}",
    epilog=examples("export q", "export exact --out exact.csv", "export mc --out mc.npy"),
)
@click.argument("agent", metavar="A", shell_complete=complete_agent)
@common_options
@click.option(
    "--out",
    type=FILE,
    default="-",
    metavar="FILE",
    help="CSV, or .npy for Q[t,h,g,a].  [default: CSV on stdout]",
)
def export(given: Given, agent: str, out: str) -> None:
    from rpg_tui.cli.actions.tables import export

    export(given, agent, out)


@click.command("import", epilog=examples("import mc.npy --out mine.npz", "import exact.csv --out mine.npz"))
@click.argument("file", type=FILE)
@common_options
@click.option("--out", type=FILE, required=True, metavar="A.npz", help="The agent file to write.")
@click.option(
    "--first-round", type=click.IntRange(0, 1), metavar="0|1", help="The t of round 1.  [default: 0]"
)
@click.option(
    "--actions", metavar="LIST", help="Their order in the table.  [default: adventure,investment,save]"
)
def import_(given: Given, file: str, out: str, first_round: int | None, actions: str | None) -> None:
    """Turn your own table into an agent file.

    FILE is a dense Q[t, h, g, a] as .npy or alone in an .npz, or the CSV that `export` writes.
    """
    from rpg_tui.cli.actions.tables import import_table

    import_table(given, file, out, first_round, actions)
