"""How numbers and actions are written, the same on every screen and command."""

from collections.abc import Iterable, Sequence

from rpg_tui.exact.agent import Agent
from rpg_tui.game.rules import Action, Rules, State
from rpg_tui.learning.settings import METHODS, TEXTBOOK_ONLY, Settings

DOING = {Action.ADVENTURE: "adventuring", Action.INVESTMENT: "investing", Action.SAVE: "saving"}
SYMBOLS = {"alpha": "α", "gamma": "γ", "epsilon": "ε", "decay": "decay", "initial_q": "initial Q"}
BLOCKS = "▁▂▃▄▅▆▇█"


def amount(rules: Rules, value: float) -> str:
    """A value with one decimal: gold, or percent when playing for a target."""
    return f"{value:z,.1f}{'' if rules.target is None else '%'}"


def value(agent: Agent, q: float) -> str:
    """One of an agent's own values, which have no unit once they are discounted."""
    return f"{q:z,.1f}" if agent.is_discounted else amount(agent.rules, q)


def gap(rules: Rules, value: float) -> str:
    """A difference that is not zero never reads as 0.0."""
    return f"under {amount(rules, 0.1)}" if 0 < value < 0.05 else amount(rules, value)


def signed(value: float, spec: str = ",") -> str:
    return format(value, f"+{spec}").replace("-", "−")


def aim(rules: Rules) -> str:
    return "expected final gold" if rules.target is None else f"chance of {rules.target:,}+ gold"


def discount_note(agent: Agent) -> str:
    return (
        f"γ is below 1: learned values are no longer {'gold' if agent.rules.target is None else 'percent'}."
    )


def percent(chance: float) -> str:
    """Only certainty reads as 0% or 100%."""
    if 1e-12 < chance < 0.001:
        return "<0.1%"
    if 1e-12 < 1 - chance < 0.001:
        return ">99.9%"
    return f"{100 * chance:.1f}".removesuffix(".0") + "%"


def short(count: float) -> str:
    """152,000 as 152k."""
    for suffix in ("", "k", "M", "G"):
        if abs(count) < 999.5:
            return f"{count:.3g}{suffix}"
        count /= 1000
    return f"{count:.3g}T"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def accuracy(best: int, decisions: int) -> str:
    return f"{best} of {counted(decisions, 'decision')} best" if decisions else "no choice mattered"


def either(actions: Iterable[Action]) -> str:
    names = [str(action) for action in actions]
    return "any" if len(names) == len(Action) else " or ".join(names)


def briefly(actions: Sequence[Action]) -> str:
    """`either`, for narrow columns."""
    return (
        "/".join(("adv.", "invest", "save")[each] for each in actions)
        if len(actions) == 2
        else either(actions)
    )


def doing(actions: Iterable[Action], joiner: str = "or") -> str:
    return f" {joiner} ".join(DOING[action] for action in actions)


def position(state: State) -> str:
    return f"round {state.round}, {state.health:,} health, {state.gold:,} gold"


def training(settings: Settings) -> str:
    """The method, and the settings that differ from the defaults."""
    changed = [name for name in TEXTBOOK_ONLY if getattr(settings, name) != getattr(Settings, name)]
    parts = [f"{'textbook' if settings.textbook else 'default'} {METHODS[settings.method]}"]
    parts += [f"{SYMBOLS[name]} {getattr(settings, name):g}" for name in changed]
    parts += ["from round 1"] * (settings.from_start and not settings.textbook)
    parts += [f"seed {settings.seed}"] * (settings.seed != 0)
    return ", ".join(parts)


def sparkline(values: Sequence[float], low: float, high: float) -> str:
    top = len(BLOCKS) - 1
    return "".join(BLOCKS[min(top, max(0, round((v - low) / (high - low or 1) * top)))] for v in values)
