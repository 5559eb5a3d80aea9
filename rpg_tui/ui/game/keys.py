"""The keys of a free game and of a quest."""

from rpg_tui.ui.common.keys import HELP, key, labelled

MOVES = [
    key("a", "play(0)", "Adventure", "Adventure"),
    key("i", "play(1)", "Invest", "Invest"),
    key("s", "play(2)", "Save", "Save"),
]
ENTER = key("enter", "enter", "Go on")
PLAY_OUT = labelled(ENTER, "Play it out")
BOARD_KEYS = [
    *MOVES,
    ENTER,
    key("right", "select(1)", "Choose", "Choose a card; enter plays it", shown="←→"),
    key("left", "select(-1)", ""),
    key("down", "scroll_road(1)", "More road", "Scroll a long road", shown="↑↓"),
    key("up", "scroll_road(-1)", ""),
]

MENU = key("m,escape", "menu", "Menu", "Roads to play, the lab and the settings")
NEW_GAME = key("n", "new_game", "New game", "Play again")
QUEST = key("c", "app.next_quest", "Quest", "Today's road or, once that is played, the campaign's next")
DUEL = key("d", "duel", "Face this AI", "A quest on these rules against this AI, unless one waits")
ANALYSIS = key("r", "analysis", "Analysis", "Your last finished game: what was skill, and what luck")
PRACTICE = key("x", "app.practice", "Practice", "Fresh surprises, and your mistakes from earlier days")
STATS = key("t", "app.stats", "Stats", "Your record, your costliest habit, and earlier games")
LAB = key("l", "app.lab", "Lab", "Train AIs, run experiments, check your own learner")
MATCH_KEYS = [*BOARD_KEYS, MENU, NEW_GAME, QUEST, DUEL, ANALYSIS, PRACTICE, STATS, LAB, HELP]

COPY = key("y", "copy", "Copy", "After a quest: copy the line to share")
QUEST_KEYS = [*MATCH_KEYS, COPY, key("e", "analysis", "Analysis")]
NOT_IN_A_QUEST = ("h", "u", "space", "p", "g", "v", "b", "e", "r", "l", "n", "d")  # until it is over

UNDO = key("u", "undo", "Undo", "Take a move back; the dice stay the same")
HINT = key("h", "hint", "Hint", "Show the advice for this move")
LOOK_AHEAD = key(
    "e", "look_ahead", "Analysis", "This game: every move and roll from here, and what it is worth"
)
STEP = key("space", "step", "AI move", "The AI makes one move")
AUTO_PLAY = key("p", "auto_play", "Watch the AI", "The AI plays game after game, or pauses")
FASTER = key("plus,equals_sign", "speed(1)", "Faster", "Speed up the AI's play")
SLOWER = key("minus", "speed(-1)", "Slower", "Slow it down")
LEARN = key("b", "learn", "Blank AI", "A blank AI learns while you play, or pauses")
FULL_SPEED = key("f", "full_speed", "Speed", "It learns at full speed, or paced")
GAME_KEYS = [
    *MATCH_KEYS,
    *(UNDO, HINT, LOOK_AHEAD, STEP, AUTO_PLAY, FASTER, SLOWER, LEARN, FULL_SPEED),
    key("g", "next_ai", "Next AI", "Change the AI that gives the advice"),
    key("v", "next_level", "Advice", "Change when advice is shown"),
]
