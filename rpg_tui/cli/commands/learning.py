"""Commands that train."""

from click import Option

from rpg_tui.cli.options import FILE, JSON, METHOD, METHOD_HELP, command, complete_method, flag
from rpg_tui.learning.settings import TEXTBOOK_EPISODES, TEXTBOOK_ONLY, Settings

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
        "training:train_agent",
        "Train an AI from sampled play, save it and score it.",
        [
            "train --method mc --out mine.npz",
            "train --textbook --decay 0.99 --initial-q 120 --out hopeful.npz",
            "train --method sarsa --alpha 1/n --out sarsa.npz",
        ],
        METHOD,
        Option(
            ["--episodes"],
            type=int,
            metavar="N",
            help="How many.  [default: sized to the game; textbook: 30000]",
        ),
        Option(
            ["--from-start"], is_flag=True, help="Start every episode in round 1, not anywhere in the game."
        ),
        Option(
            ["--textbook"], is_flag=True, help="One ε-greedy game at a time. Only q and mc have another kind."
        ),
        *ONE_OF_EACH,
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
]
