"""How numbers and actions are written, the same on every screen and command."""

from collections.abc import Iterable, Sequence

from rpg_tui.game.rules import ACTIONS, Action, Rules, State

VERBS = ("adventure", "invest", "save")
DOING = ("adventuring", "investing", "saving")
BLOCKS = "▁▂▃▄▅▆▇█"


def amount(rules: Rules, value: float) -> str:
    """A value with one decimal: gold, or percent when playing for a target."""
    return figure(value) if rules.target is None else f"{figure(value)}%"


def figure(value: float) -> str:
    """A learner gone wrong may hold a value of a hundred digits."""
    return f"{value:z,.1f}" if abs(value) < 1e15 else f"{value:.1e}"


def gap(rules: Rules, value: float, unit: bool = True) -> str:
    """A difference of values, with its unit. One that is not zero never reads as 0.0."""
    is_tiny = 0 < value < 0.05
    if not unit:
        return "<0.1" if is_tiny else figure(value)
    size = "under 0.1" if is_tiny else figure(value)
    return f"{size} expected gold" if rules.target is None else f"{size} percentage points"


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
    """Rising rolls as "1", "1 or 2", "1–3" or "1, 3 or 4"."""
    if 2 < len(faces) == faces[-1] - faces[0] + 1:
        return span(faces[0], faces[-1])
    return listed(faces)


def listed(items: Iterable[object], last_joint: str = " or ") -> str:
    """Such as "1, 2 or 3"."""
    *others, last = map(str, items)
    return ", ".join(others) + last_joint + last if others else last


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
    heights = (round((value - low) / (high - low or 1) * top) for value in values)
    return "".join(BLOCKS[min(top, max(0, height))] for height in heights)
