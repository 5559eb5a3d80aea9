"""What is said of a game, in the same words on the screens and in plain play."""

from math import floor

from rpg_tui.coach import progress
from rpg_tui.coach.progress import default_ai
from rpg_tui.coach.review import STAR_LIMITS, GradedMove, review
from rpg_tui.exact.solver import solve
from rpg_tui.exact.surprises import is_surprise
from rpg_tui.game import words
from rpg_tui.game.game import Game
from rpg_tui.game.roads import bundled_roads, day_of, own_seed, road_title
from rpg_tui.game.rules import ACTIONS, ADVENTURE, INVESTMENT, Action, Rules
from rpg_tui.game.survival import health_needed, is_doomed
from rpg_tui.game.terms import Terms
from rpg_tui.play.advisor import agent_title
from rpg_tui.play.match import Match
from rpg_tui.play.quest import Quest
from rpg_tui.storage.record import Record

TAKEN_UP = "This quest was played on in another window. Your move was not made; here is where it stands."
RESUMED = "This quest was waiting for you, with its own dice and its own AI."
VERDICTS = {
    "won": "You chose better than the AI.",
    "lost": "The AI chose better than you.",
    "drawn": "You and the AI chose equally well.",
}
MOST_MARKS = 12


def opening(match: Match) -> list[str]:
    """Before the first move: a campaign road's lesson, and how a quest's stars are earned."""
    if match.game.moves:
        return []
    bundled = bundled_roads().get(match.venue.road)
    lines = [bundled.lesson] if bundled else []
    if isinstance(match, Quest):
        lines.append(stars_rule(match.rules))
    return lines


def terms_of(terms: Terms, action: Action) -> list[str]:
    """In two short halves, with ♥ for health."""
    if action == ADVENTURE:
        pay = words.span(terms.gold_per_damage * terms.min_damage, terms.gold_per_damage * terms.max_damage)
        return [f"adventure {words.span(terms.min_damage, terms.max_damage)}♥", f"pays {pay}"]
    if action == INVESTMENT:
        return [f"invest ×{terms.multiplier}", f"costs {terms.investment_cost:,}♥"]
    return [f"save {'heals' if terms.save_cost < 0 else 'costs'} {abs(terms.save_cost):,}♥"]


def terms_in_words(terms: Terms, action: Action) -> str:
    if action == ADVENTURE:
        die = words.span(terms.min_damage, terms.max_damage, " to ")
        return (
            f"Adventure: roll {die}, lose that much health and win {terms.gold_per_damage:,} gold for each."
        )
    if action == INVESTMENT:
        return f"Invest: lose {terms.investment_cost:,} health, and gold is multiplied by {terms.multiplier}."
    if terms.save_cost < 0:
        return f"Save: regain {-terms.save_cost:,} health, up to what you began with."
    return f"Save: lose {terms.save_cost:,} health."


def changed_actions(rules: Rules, round_: int) -> list[Action]:
    terms = rules.terms(round_)
    return [action for action in ACTIONS if terms_of(terms, action) != terms_of(rules.usual_terms, action)]


def step_in_words(rules: Rules, graded: GradedMove) -> str:
    """What the choice cost, and then what the die did."""
    choice = "That was a best move." if graded.verdict.is_decision else "No move was better than another."
    if graded.verdict.lost:
        choice = f"That choice cost {words.gap(rules, graded.verdict.lost)}."
    elif found_surprise(rules, graded):
        choice = "You found a surprise: that was best, and the obvious move was not."
    if abs(graded.luck) < 0.05:
        return choice
    return f"{choice} The die {'gave' if graded.luck > 0 else 'took'} {words.gap(rules, abs(graded.luck))}."


def found_surprise(rules: Rules, graded: GradedMove) -> bool:
    """A move that ends the game gets no mark: the last round is a giveaway, and a death is no time for it."""
    before, _, after = graded.move
    return not graded.verdict.lost and not rules.is_over(after) and is_surprise(solve(rules), before)


def change(value: float) -> str:
    """What a choice or a roll did to the gauge."""
    return words.signed(value, ",.1f" if abs(value) >= 0.05 else ".1g").removesuffix(".0")


def standing(quest: Quest) -> str:
    if not quest.game.moves:
        return "Whoever's choices cost less wins."
    if found_surprise(quest.rules, quest.review.moves[-1]):
        return "A surprise: here the obvious move was not the best."
    theirs = review(quest.rules, quest.ai_game.moves).lost
    if not quest.review.lost and not theirs:
        return "No choice of yours or the AI's has cost anything."
    mine = words.gap(quest.rules, quest.review.lost)
    return f"Choices cost you {mine}, the AI {words.gap(quest.rules, theirs, unit=False)}."


def why_decided(game: Game) -> str:
    if not is_doomed(game.rules, game.state):
        return "The target is out of reach."
    needed = health_needed(game.rules, game.state.round)
    if needed > game.rules.health:
        return "There is no way home."
    return f"There is no way home: you have {game.state.health:,} health and need {needed:,}."


def outcome(game: Game) -> str:
    if not game.state.health:
        return "died"
    if game.rules.target is None:
        return "got home"
    return "target met" if game.state.gold >= game.rules.target else "target missed"


def headline(game: Game) -> str:
    _, health, gold = game.state
    target = game.rules.target
    if not health:
        purse = game.moves[-1].before.gold
        return _cause_of_death(game) + (f": {purse:,} gold lost." if purse else ".")
    if target is None:
        return f"{gold:,} gold, with {health:,} health left."
    if gold < target:
        return f"{gold:,} gold, short of the target of {target:,}."
    return f"You win! {gold:,} gold meets the target of {target:,}."


def _cause_of_death(game: Game) -> str:
    """The move that sealed it, which need not be the last."""
    if is_doomed(game.rules, game.rules.start):
        return "There was no way home"
    before, action, _ = next(move for move in game.moves if is_doomed(game.rules, move.after))
    cause = (
        f"A roll of {game.roll(before.round)}" if action == ADVENTURE else words.DOING[action].capitalize()
    )
    return f"{cause} in round {before.round} was fatal"


def quest_result(record: Record) -> list[str]:
    lines = ["Every choice was the best."]
    if record.share_lost:
        part = "all" if record.share_lost >= 1 else share(record.share_lost)
        lines = [f"Your choices cost {part} of {_at_stake(record.game.rules)}."]
    if record.duel:
        lines.append(VERDICTS[record.duel])
    return lines


def stars_rule(rules: Rules) -> str:
    three, two, one = map(words.percent, STAR_LIMITS)
    return (
        f"You earn ★★★ if your choices cost under {three} of {_at_stake(rules)}, "
        f"★★ under {two} and ★ under {one}."
    )


def _at_stake(rules: Rules) -> str:
    return "best play's expected gold" if rules.target is None else "your starting chance"


def share(share_lost: float) -> str:
    """Rounded down, so that a cost under a star's limit never reads as that limit."""
    return words.percent(floor(round(share_lost * 1000, 6)) / 1000 or share_lost)


def share_line(record: Record) -> str:
    """It tells which rounds were played best, but no move and no roll."""
    road = record.road or ""
    name = road if day_of(road) else road_title(road).lower() or "quest"
    if record.seed != own_seed(road) and road not in bundled_roads():
        name += f" seed {record.seed}"
    marks = map(_mark, review(record.game.rules, record.game.moves).moves[:MOST_MARKS])
    return f"rpg-tui {name} {words.stars(record.stars or 0)} {''.join(marks)} {how_it_went(record)}"


def _mark(graded: GradedMove) -> str:
    if graded.verdict.lost:
        return "○"
    return "·" if graded.verdict.is_decided else "●"


def how_it_went(record: Record) -> str:
    notes = [outcome(record.game)]
    if record.duel:
        is_usual = record.rival == default_ai(record.road or "") and record.is_quest
        rival = "the AI" if is_usual else agent_title(record.rival or "")
        notes.append({"won": "beat", "lost": "lost to", "drawn": "drew with"}[record.duel] + f" {rival}")
    if record.assisted:
        notes.append("with help")
    if record.replay:
        notes.append("replay")
    return ", ".join(notes)


def what_next(road: str, records: list[Record]) -> str:
    """After a quest on a road."""
    stars = progress.best_stars(records)
    if road not in stars:
        if progress.is_today_played(records):
            return "Tomorrow brings a new road."
        return f"Today's road, {progress.todays_road()}, is still to be played."
    if all(stars.values()):
        return "The campaign is won!"
    if stars[road]:
        return f"Next in the campaign: {road_title(progress.next_road(records))}."
    return "A star wins the campaign." if road == list(stars)[-1] else "A star opens the next road."


def homecoming(stars: dict[str, int]) -> str:
    """The end of the campaign."""
    won = sum(stars.values())
    story = (
        "You set out to fight rats in a meadow. You have since crossed the desert, paid a ransom and struck "
        f"the wizard's bargain, and now the kettle is on. You bring home {won} of {3 * len(stars)} stars."
    )
    if won < 3 * len(stars):
        return f"{story} The roads stay open for the rest, and every day brings a new one."
    return f"{story} There are no more to be had here, but every day brings a new road."
