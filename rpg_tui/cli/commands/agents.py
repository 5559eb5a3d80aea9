"""Commands that ask an agent or the solver, or move a table in or out."""

from click import Argument, IntRange, Option

from rpg_tui.cli.options import AGENT, AGENT_HELP, FILE, JSON, command, complete_agent

ADVISE = command(
    "advise",
    "advice:advise",
    "Show an AI's advice for one state, and what each move leads to.",
    ["advise 3 9 30", "advise 3 4 80 --agent textbook --json"],
    Argument(["round_"], metavar="ROUND", type=int),
    Argument(["health_"], metavar="HEALTH", type=int),
    Argument(["gold"], type=int),
    AGENT,
    JSON,
)
ADVISE.context_settings["ignore_unknown_options"] = True  # so that -1 is a number, and is refused as one

COMMANDS = [
    ADVISE,
    command(
        "simulate",
        "agents:simulate",
        "Print games that an AI plays.\n\nThe first game has --seed, and each next one has one more.",
        ["simulate --seed 7", "simulate --agent random --games 1000 --json"],
        AGENT,
        Option(
            ["--games"], type=IntRange(min=1), default=1, show_default=True, metavar="N", help="How many."
        ),
        JSON,
    ),
    command(
        "solve",
        "agents:solve_game",
        "Solve the game exactly.",
        ["solve", "solve --target 100", "solve --health 45 --rounds 15 --json"],
        JSON,
    ),
    command(
        "evaluate",
        "agents:evaluate",
        f"Score an AI exactly, or set several side by side.\n\nA is {AGENT_HELP}",
        [
            "evaluate textbook",
            "evaluate q --epsilon 0.1",
            "evaluate q textbook random",
            "evaluate net --roads 1..20",
        ],
        Argument(["names"], metavar="A...", nargs=-1, required=True, shell_complete=complete_agent),
        Option(
            ["--epsilon"],
            type=float,
            default=0.0,
            metavar="E",
            help="Score play that is random with chance E.",
        ),
        Option(["--roads"], metavar="X..Y", help="Score it on each road of a range of numbers or dates."),
        JSON,
    ),
    command(
        "export",
        "tables:export",
        f"Write an AI's table as CSV or as a dense array.\n\nA is {AGENT_HELP}",
        ["export q", "export exact --out exact.csv", "export mc --out mc.npy"],
        Argument(["name"], metavar="A", shell_complete=complete_agent),
        Option(
            ["--out"],
            type=FILE,
            default="-",
            metavar="FILE",
            help="CSV, or .npy for Q[t,h,g,a].  [default: CSV on stdout]",
        ),
    ),
    command(
        "import",
        "tables:import_table",
        "Turn your own table into an agent file.\n\n"
        "FILE is a dense Q[t, h, g, a] as .npy or alone in an .npz, or the CSV that `export` writes.",
        ["import mc.npy --out mine.npz", "import exact.csv --out mine.npz"],
        Argument(["file"], type=FILE),
        Option(["--out"], type=FILE, required=True, metavar="A.npz", help="The agent file to write."),
        Option(["--first-round"], type=IntRange(0, 1), metavar="0|1", help="The t of round 1.  [default: 0]"),
        Option(
            ["--actions"],
            metavar="LIST",
            help="Their order in the table.  [default: adventure,investment,save]",
        ),
    ),
]
