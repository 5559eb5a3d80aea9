"""The solver against two peers, in processor time: python benchmarks/solving.py (Linux)"""

import json
import resource
import subprocess
import sys
import time
import warnings
from statistics import median

SIZES = ((30, 10), (45, 15), (60, 20))
REPEATS = 9


def solver_named(name):
    if name == "rpg-tui":
        from rpg_tui import api

        return lambda health, rounds: float(api.solve(api.Rules(health, rounds)).q[0].max())
    import peers

    return {"quantecon": peers.solve_by_quantecon, "recursion": peers.solve_by_recursion}[name]


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def measure_here(name, health, rounds):
    """Imports and compilation are done first, and count towards neither time nor memory."""
    warnings.simplefilter("ignore")
    solve = solver_named(name)
    solve(12, 5)
    before = peak_megabytes()
    began = time.process_time()
    value = solve(int(health), int(rounds))
    seconds = time.process_time() - began
    print(json.dumps({"seconds": seconds, "memory": peak_megabytes() - before, "value": value}))


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(name, health, rounds):
    if name != "whole command":
        return json.loads(subprocess.check_output([sys.executable, __file__, name, str(health), str(rounds)]))
    began = children_seconds()
    command = f"-m rpg_tui solve --health {health} --rounds {rounds} --json"
    solved = json.loads(subprocess.check_output([sys.executable, *command.split()]))
    return {"seconds": children_seconds() - began, "value": solved["value"]}


def ratios(runs, peer, own):
    """Each ratio is of two times from one run, since the machine's speed drifts between runs."""
    found = [run[peer]["seconds"] / run[own]["seconds"] for run in runs]
    return f"{min(found):.1f}× to {max(found):.1f}× (median {median(found):.1f}×)"


def main():
    names = ("rpg-tui", "quantecon", "recursion", "whole command")
    for size in SIZES:
        runs = [{name: measure(name, *size) for name in names} for _ in range(REPEATS)]
        assert all(
            abs(each["value"] / run["rpg-tui"]["value"] - 1) < 1e-12 for run in runs for each in run.values()
        )
        took = {name: median(run[name]["seconds"] for run in runs) for name in names}
        print(f"{size[0]} × {size[1]}, median of {REPEATS}")
        for name in names:
            memory = (
                f"{median(run[name]['memory'] for run in runs):>7.0f} MB" if "memory" in runs[0][name] else ""
            )
            print(f"  {name:<14}{took[name]:>8.3f} s{memory}")
        print(f"  building and solving: {ratios(runs, 'quantecon', 'rpg-tui')} as fast as quantecon")
        print(f"  the whole command: {ratios(runs, 'recursion', 'whole command')} as fast as recursion")


if __name__ == "__main__":
    measure_here(*sys.argv[1:]) if sys.argv[1:] else main()
