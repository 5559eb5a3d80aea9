"""`simulate`: games played by an agent."""

import sys

from rpg_tui.cli.actions.choices import chosen_agent, first_seed
from rpg_tui.cli.options import Given
from rpg_tui.cli.output import print_figures, print_json, progress_bar
from rpg_tui.exact.scoring import Score
from rpg_tui.game import words
from rpg_tui.game.trace import format_trace


def simulate(given: Given, agent: str, games: int, as_json: bool) -> None:
    player = chosen_agent(given, agent)
    first = first_seed(given)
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
