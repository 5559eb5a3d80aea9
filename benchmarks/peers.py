"""What people would otherwise write or install. Each peer states the game for itself."""

import random
from functools import cache

import numpy as np

SHAPE = (5, 13, 201, 3)  # the classic game as Q[t, h, g, a]


def step(health, gold, action, roll):
    if action == 0:
        health, gold = health - roll, gold + 10 * roll
    elif action == 1:
        health, gold = health - 3, gold * 3 // 2
    else:
        health -= 1
    return (health, gold) if health > 0 else (0, 0)


def plain_loop(episodes, seed):
    """Q-learning over a numpy table, as a notebook has it."""
    np.random.seed(seed)
    q, epsilon = np.zeros(SHAPE), 1.0
    for _ in range(episodes):
        health, gold = 12, 0
        for t in range(5):
            explore = np.random.random() < epsilon
            action = np.random.randint(3) if explore else int(np.argmax(q[t, health, gold]))
            roll = np.random.randint(1, 6) if action == 0 else 0
            new_health, new_gold = step(health, gold, action, roll)
            done = new_health == 0 or t == 4
            target = new_gold if done else np.max(q[t + 1, new_health, new_gold])
            q[t, health, gold, action] += 0.1 * (target - q[t, health, gold, action])
            if done:
                break
            health, gold = new_health, new_gold
        epsilon *= 0.9999
    return q


def tuned_loop(q, visits, starts, episodes, seed):
    """Q-learning over Python lists: α = 1/visits^0.85, ε 0.3, exploring starts. Give it a table of 100s."""
    rand = random.Random(seed).random
    for _ in range(episodes):
        t, health, gold = starts[int(rand() * len(starts))]
        while True:
            row = q[t][health][gold]
            action = int(rand() * 3) if rand() < 0.3 else row.index(max(row))
            new_health, new_gold = step(health, gold, action, 1 + int(rand() * 5) if action == 0 else 0)
            done = new_health == 0 or t == 4
            target = new_gold if done else max(q[t + 1][new_health][new_gold])
            counts = visits[t][health][gold]
            counts[action] += 1
            row[action] += (target - row[action]) / counts[action] ** 0.85
            if done:
                break
            t, health, gold = t + 1, new_health, new_gold


def compile_numba_loop():
    """The tuned loop over numpy tables, compiled. With power 0 it has a constant α, which is faster."""
    import numba

    fast_step = numba.njit(step)

    @numba.njit
    def numba_loop(q, visits, starts, episodes, seed, power):
        np.random.seed(seed)
        for _ in range(episodes):
            t, health, gold = starts[int(np.random.random() * len(starts))]
            while True:
                action = 0
                if np.random.random() < 0.3:
                    action = int(np.random.random() * 3)
                else:
                    for other in (1, 2):
                        if q[t, health, gold, other] > q[t, health, gold, action]:
                            action = other
                roll = 1 + int(np.random.random() * 5) if action == 0 else 0
                new_health, new_gold = fast_step(health, gold, action, roll)
                done = new_health == 0 or t == 4
                target = float(new_gold)
                if not done:
                    ahead = (t + 1, new_health, new_gold)
                    target = max(q[(*ahead, 0)], q[(*ahead, 1)], q[(*ahead, 2)])
                cell = (t, health, gold, action)
                visits[cell] += 1
                q[cell] += (target - q[cell]) * (visits[cell] ** -power if power else 0.1)
                if done:
                    break
                t, health, gold = t + 1, new_health, new_gold

    return numba_loop


def solve_by_recursion(health, rounds):
    @cache
    def value(left, health, gold):
        if health <= 0:
            return 0
        if left == 0:
            return gold
        adventure = sum(value(left - 1, health - roll, gold + 10 * roll) for roll in range(1, 6)) / 5
        return max(adventure, value(left - 1, health - 3, gold * 3 // 2), value(left - 1, health - 1, gold))

    return value(rounds, health, 0)


def solve_by_quantecon(health, rounds):
    """The round is left out of the state, and the sparse model is built with numpy."""
    from quantecon.markov import DiscreteDP, backward_induction
    from scipy.sparse import csr_matrix

    width = health + 1

    def successors(keys):  # a key is gold × width + health; 0 is death
        gold, left = np.divmod(keys, width)
        pairs = [(left - roll, gold + 10 * roll) for roll in range(1, 6)]
        pairs += [(left - 3, gold * 3 // 2), (left - 1, gold)]
        return np.column_stack([np.where(h > 0, g * width + h, 0) for h, g in pairs])

    keys = frontier = np.array([0, health])
    for _ in range(rounds):
        found = np.sort(successors(frontier), axis=None)
        frontier = np.setdiff1d(found[np.diff(found, prepend=-1) > 0], keys, assume_unique=True)
        keys = np.sort(np.concatenate([keys, frontier]))
    count = len(keys)
    # Nodes first met after the last round are never acted on, so where they lead does not matter.
    columns = np.searchsorted(keys, successors(keys).T).T.clip(max=count - 1).ravel()
    chances = np.tile([0.2] * 5 + [1.0, 1.0], count)
    row_starts = np.append(0, np.cumsum(np.tile([5, 1, 1], count)))
    model = csr_matrix((chances, columns, row_starts), shape=(3 * count, count))
    states, actions = np.repeat(np.arange(count), 3), np.tile(np.arange(3), count)
    values, _ = backward_induction(
        DiscreteDP(np.zeros(3 * count), model, 1, states, actions), rounds, (keys // width).astype(float)
    )
    return values[0, np.searchsorted(keys, health)]
