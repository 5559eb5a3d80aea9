"""Commands that play, and those about the player's games."""

from click import Argument, Choice, Option

from rpg_tui.cli.options import (
    AGENT,
    AGENT_HELP,
    FILE,
    JSON,
    METHOD,
    METHOD_HELP,
    SET,
    command,
    complete_agent,
    complete_method,
    complete_road,
)

LEARN = Option(
    ["--learn"],
    metavar="M",
    help=f"Start with a blank AI that learns by this method: {METHOD_HELP}",
    shell_complete=complete_method,
)


def agent_option(about: str) -> Option:
    return Option(["--agent"], metavar="A", help=f"{about}: {AGENT_HELP}", shell_complete=complete_agent)


RIVAL = agent_option("Whom to play against, by default net on numbered and dated roads and q elsewhere")
PLAIN = Option(["--plain"], is_flag=True, help="Play line by line, with one move a line on standard input.")
COMMANDS = [
    command(
        "play",
        "playing:play",
        "Play the game.",
        ["play --advice warn", "play --road 7 --learn q", "play --target 100"],
        AGENT,
        Option(
            ["--advice"],
            type=Choice(["always", "warn", "after", "off"]),
            help="When to show advice.  [default: as last chosen in the game, or always]",
        ),
        LEARN,
        PLAIN,
    ),
    command(
        "daily",
        "playing:daily",
        "Play today's road against the AI.",
        ["daily", "daily --plain"],
        RIVAL,
        PLAIN,
    ),
    command(
        "quest",
        "playing:quest",
        "Play a road against the AI.\n\nWithout a road, it is the campaign's next.",
        ["quest", "quest --road 2027-01-01", "quest --road 7 --agent textbook"],
        RIVAL,
        PLAIN,
    ),
    command(
        "watch",
        "playing:watch",
        "Watch an AI play, or learn.",
        ["watch --agent textbook --seed 7", "watch --learn mc"],
        AGENT,
        LEARN,
    ),
    command(
        "lab",
        "playing:lab",
        "Train AIs and run experiments.",
        ["lab", "lab --method sarsa --road 7", "lab --agent textbook"],
        METHOD,
        SET,
        agent_option("Open on this AI's map"),
    ),
    command(
        "roads",
        "record:print_roads",
        "List the bundled roads, or print one as a rules file.\n\n"
        "X is a road's name, any whole number or a date.",
        ["roads", "roads 7 > mine.toml"],
        Argument(["name"], metavar="[X]", required=False, shell_complete=complete_road),
        JSON,
    ),
    command(
        "review",
        "advice:review_file",
        "Grade the games in a file of traces.\n\nFILE may be - for standard input.",
        ["review games.txt", "simulate --agent textbook | rpg-tui review - --json"],
        Argument(["file"], type=FILE),
        agent_option("Whose moves to set beside yours, by default q's in the classic game"),
        JSON,
    ),
    command(
        "history",
        "record:print_history",
        "Print your finished games as traces for `review`.\n\n"
        "It takes those under the given rules, oldest first. With --json it lists every game.",
        ["history", "history --json"],
        JSON,
    ),
    command(
        "stats",
        "record:print_stats",
        "Show your record.\n\n"
        "The skill figures come from quests, and from rated games under the given rules.",
        ["stats", "stats --target 100 --json"],
        JSON,
    ),
]
