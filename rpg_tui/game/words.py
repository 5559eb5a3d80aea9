"""How numbers and actions are written, the same on every screen and command."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rpg_tui.game.rules import ACTIONS, Action, Rules, State

VERBS = ("adventure", "invest", "save")
DOING = ("adventuring", "investing", "saving")
BLOCKS = "▁▂▃▄▅▆▇█"


def amount(rules: Rules, value: float) -> str:
    """A value with one decimal: gold, or percent when playing for a target."""
    return f"{value:z,.1f}{'' if rules.target is None else '%'}"


def gap(rules: Rules, value: float, unit: bool = True) -> str:
    """A difference of values, with its unit. One that is not zero never reads as 0.0."""
    figure = "under 0.1" if 0 < value < 0.05 else f"{value:z,.1f}"
    return f"{figure} {gap_unit(rules)}" if unit else figure.replace("under ", "<")


def gap_unit(rules: Rules) -> str:
    return "expected gold" if rules.target is None else "percentage points"


def signed(value: float, spec: str = ",") -> str:
    return format(value, f"+{spec}").replace("-", "−")


def aim(rules: Rules) -> str:
    return "expected final gold" if rules.target is None else f"chance of {rules.target:,}+ gold"


def goal(rules: Rules) -> str:
    prize = "the most gold" if rules.target is None else f"{rules.target:,} gold or more"
    return f"Win {prize} in {counted(rules.rounds, 'round')}. Die and you lose it all."


def percent(chance: float) -> str:
    """Only certainty reads as 0% or 100%."""
    if 1e-12 < chance < 0.001:
        return "<0.1%"
    if 1e-12 < 1 - chance < 0.001:
        return ">99.9%"
    return f"{100 * chance:z.1f}".removesuffix(".0") + "%"


def short(count: float) -> str:
    """152,000 as 152k."""
    for suffix in ("", "k", "M", "G"):
        if abs(count) < 999.5:
            return f"{count:.3g}{suffix}"
        count /= 1000
    return f"{count:.3g}T"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def stars(count: int) -> str:
    return "★" * count + "☆" * (3 - count)


def span(low: int, high: int, joiner: str = "–") -> str:
    return f"{low:,}" if low == high else f"{low:,}{joiner}{high:,}"


def rolls(faces: Sequence[int]) -> str:
    """Rising rolls as "1", "1 or 2", "1–3" or "1–3 or 5"."""
    runs = [[face for _, face in run] for _, run in groupby(enumerate(faces), lambda pair: pair[1] - pair[0])]
    return " or ".join(span(run[0], run[-1]) if len(run) > 2 else " or ".join(map(str, run)) for run in runs)


def accuracy(best: int, decisions: int) -> str:
    return f"{best} of {counted(decisions, 'decision')} best" if decisions else "no choice mattered"


def either(actions: Iterable[Action]) -> str:
    names = [str(action) for action in actions]
    return "any" if len(names) == len(ACTIONS) else " or ".join(names)


def briefly(actions: Sequence[Action]) -> str:
    """`either`, for narrow columns."""
    if len(actions) == 2:
        return "/".join(("adv.", "invest", "save")[each] for each in actions)
    return VERBS[actions[0]] if len(actions) == 1 else "any"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def position(state: State) -> str:
    return f"round {state.round}, {state.health:,} health, {state.gold:,} gold"


def sparkline(values: Sequence[float], low: float, high: float) -> str:
    top = len(BLOCKS) - 1
    return "".join(BLOCKS[min(top, max(0, round((v - low) / (high - low or 1) * top)))] for v in values)
