"""Refuses a dense table that is laid out in another way, or for other rules, than it is being read.

A table says nothing of either, and a misread one would get a confident wrong score. Only strong evidence
counts: a poor table, or one that is filled everywhere, is as good a table as any.
"""

import shlex
from contextlib import suppress
from dataclasses import replace
from itertools import permutations, product
from pathlib import Path

import numpy as np

from rpg_tui.exact.graph import Graph, graph_of
from rpg_tui.exact.solver import solve
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import ACTIONS, Action, Rules
from rpg_tui.storage.dense import Layout, rows_of

CONVINCING = 0.55  # a correlation that trained tables pass and untrained networks do not reach by chance
MARGIN = 0.2  # by which another layout must beat the documented one
MOST_CELLS = 10_000_000


def require_fit(
    dense: np.ndarray,
    rules: Rules,
    path: Path | None,
    first_round: int | None,
    actions: tuple[Action, ...] | None,
) -> None:
    """What the user has said of the first round or the actions is not doubted."""
    assumed = found = Layout(first_round or 0, actions or ACTIONS)
    cells = _learned_cells(dense)
    if not _can_occur(cells, rules, assumed.first_round):
        if first_round is None and _can_occur(cells, rules, 1):
            found = assumed._replace(first_round=1)
        else:
            _refuse_another_game(cells, rules, path)

    fits = _correlations(dense, graph_of(rules), first_round, actions)
    if max(fits.values(), default=0) > max(CONVINCING, fits.get(found, 0) + MARGIN):
        found = max(fits, key=fits.__getitem__)
    if found.backwards:
        raise InputError(
            f"its t seems to count the rounds left. Give table[{rules.rounds}::-1] in its place."
        )
    if found != assumed:
        raise InputError(f"its values fit another layout than the usual one. {_remedy(path, found, rules)}")


def _correlations(
    dense: np.ndarray, graph: Graph, first_round: int | None, actions: tuple[Action, ...] | None
) -> dict[Layout, float]:
    """How well the table's preferences agree with the solver's, in each layout that it could have."""
    exact = _preferences(solve(graph.rules).q, graph)
    starts = list(product([0, 1], [False, True])) if first_round is None else [(first_round, False)]
    fits = {}
    for first, backwards in starts:
        with suppress(InputError):  # the table is too small for this layout
            table = dense[graph.rules.rounds :: -1] if backwards else dense
            own = _preferences(rows_of(table, graph, first), graph)
            for order in [actions] if actions else permutations(ACTIONS):
                fits[Layout(first, order, backwards)] = float(np.sum(own * exact[:, order]))
    return fits


def _preferences(q: np.ndarray, graph: Graph) -> np.ndarray:
    """Each state's values less their mean, scaled to length 1.

    Straight-line trends in round, health and gold go too, since any smooth function has those.
    """
    q = np.nan_to_num(q).clip(-1e100, 1e100)
    q = q - q.mean(axis=1, keepdims=True)
    trends = np.insert(graph.all_states(), 0, 1, axis=1)
    q -= trends @ np.linalg.lstsq(trends, q)[0]
    q /= np.linalg.norm(q) + 1e-9  # what is left of a mere trend is rounding, and must stay small
    return np.asarray(q)


def _learned_cells(dense: np.ndarray) -> np.ndarray:
    """The (t, h, g) of the living whose values differ from each other and from the table's filling."""
    filling = dense[0, 0, -1]  # no game goes there
    learned = (dense != filling).any(axis=-1) & (dense != dense[..., :1]).any(axis=-1)
    learned &= np.isfinite(dense).all(axis=-1)
    learned[:, 0] = False
    if learned.sum() > MOST_CELLS:  # more than any game has, so it was filled everywhere
        learned[:] = False
    return np.argwhere(learned)


def _can_occur(cells: np.ndarray, rules: Rules, first_round: int) -> bool:
    return bool((graph_of(rules).nodes(cells + np.array([1 - first_round, 0, 0])) >= 0).all())


def _refuse_another_game(cells: np.ndarray, rules: Rules, path: Path | None) -> None:
    """Refuses cells that spread from one opening state, as those of any game do."""
    first, health, _ = cells[0]
    if first > 1 or np.sum(cells[:, 0] == first) > 1:
        return
    fitting = None
    with suppress(InputError):  # only health and rounds can be read off a table
        guess = replace(rules, health=health, rounds=cells[-1, 0] - first + 1)
        if _can_occur(cells, guess, first):
            fitting = guess
    remedy = _remedy(path, Layout(first), fitting)
    raise InputError(f"it has learned states that cannot occur, so it seems made for other rules. {remedy}")


def _remedy(path: Path | None, layout: Layout, rules: Rules | None) -> str:
    lead = "To read it" if path else "Save it with np.save, then run"
    path = path or Path("table.npy")
    command = shlex.join(["rpg-tui", "import", str(path), "--out", f"{path.stem}-agent.npz"])
    if layout.first_round:
        command += " --first-round 1"
    if layout.actions != ACTIONS:
        command += f" --actions {','.join(map(str, layout.actions))}"
    if rules is None or rules != Rules(rules.health, rules.rounds, target=rules.target):
        return f"{lead}:\n  {command} --rules FILE"
    for name in ("health", "rounds", "target"):
        if getattr(rules, name) != getattr(Rules, name):
            command += f" --{name} {getattr(rules, name)}"
    return f"{lead}:\n  {command}"
