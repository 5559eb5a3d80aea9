"""Commands that train."""

from click import Argument, Choice, Option

from rpg_tui.cli.options import FILE, JSON, METHOD_HELP, SET, command, complete_method, completer, flag
from rpg_tui.learning.catalog import METHODS
from rpg_tui.learning.settings import KNOWN_RULES, TEXTBOOK_EPISODES, TEXTBOOK_ONLY, Settings

ONE_OF_EACH = []
LISTS_OF_EACH = []
for name, (_, meaning) in TEXTBOOK_ONLY.items():
    usual = f"{getattr(Settings, name):g}"
    ONE_OF_EACH.append(Option([flag(name)], metavar="X", help=f"{meaning}.  [textbook: {usual}]"))
    LISTS_OF_EACH.append(
        Option([f"{flag(name)}s", name], default=usual, show_default=True, metavar="X,…", help=f"{meaning}.")
    )

COMMANDS = [
    command(
        "train",
        "learning:train_agent",
        "Train an AI from sampled play, save it and score it.\n\n"
        "By default q and mc are trained by backward passes over every state. "
        "With --textbook, and for the other methods, the AI plays one whole game at a time.",
        [
            "train --method mc --out mine.npz",
            "train --textbook --decay 0.99 --initial-q 120 --out hopeful.npz",
            "train --method sarsa --alpha 1/n --out sarsa.npz",
        ],
        Option(
            ["--method"],
            default="q",
            show_default=True,
            metavar="M",
            help=f"net (a network for any road), {METHOD_HELP}",
            shell_complete=completer(lambda: [*METHODS, "net"], ".py"),
        ),
        Option(["--roads"], metavar="X..Y", help="With net: train on these roads alone."),
        Option(
            ["--episodes"],
            type=int,
            metavar="N",
            help="How many.  [default: sized to the game; textbook: 30000]",
        ),
        Option(
            ["--from-start"], is_flag=True, help="Batches of whole games from round 1, not backward passes."
        ),
        Option(["--textbook"], is_flag=True, help="One ε-greedy game at a time, not backward passes."),
        *ONE_OF_EACH,
        SET,
        Option(
            ["--out"],
            type=FILE,
            required=True,
            metavar="FILE",
            help="The agent file (.npz); .npy and .csv export instead.",
        ),
        JSON,
    ),
    command(
        "sweep",
        "sweeps:run_sweep",
        "Compare textbook settings over several seeds.\n\n"
        "Every combination of the comma-separated values is run, on all cores.",
        [
            "sweep --methods q,sarsa --decays 0.99,0.9999",
            "sweep --decays 0.99 --initial-qs 0,120 --runs 21 --csv curves.csv --plot curves.png",
        ],
        Option(
            ["--methods"],
            default="q,mc",
            show_default=True,
            metavar="M,…",
            help=METHOD_HELP,
            shell_complete=complete_method,
        ),
        *LISTS_OF_EACH,
        Option(
            ["--set", "assignments"],
            multiple=True,
            metavar="NAME=V,…",
            help="Values for a parameter of your own learners. May be repeated.",
        ),
        Option(
            ["--runs"], type=int, default=5, show_default=True, metavar="N", help="Seeds for each setting."
        ),
        Option(
            ["--episodes"],
            type=int,
            default=TEXTBOOK_EPISODES,
            show_default=True,
            metavar="N",
            help="In a run.",
        ),
        Option(
            ["--csv", "csv_path"], type=FILE, metavar="FILE", help="Write every run's curve to this file."
        ),
        Option(
            ["--plot"], type=FILE, metavar="FILE", help="Draw the curves as .png or .svg; needs matplotlib."
        ),
        JSON,
    ),
    command(
        "check",
        "learning:check_files",
        "Say which rule each learner's file follows, or what is wrong with it.\n\n"
        "The files run with your rights. The status is 1 if any is at fault.",
        ["check examples/*.py", "check examples/ucb.py --against q --json"],
        Argument(["files"], metavar="FILE...", type=FILE, nargs=-1, required=True),
        Option(["--against"], type=Choice(KNOWN_RULES), help="The rule that the files should follow."),
        JSON,
    ),
]
