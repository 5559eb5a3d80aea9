"""The keys of the game screen."""

from rpg_tui.ui.common.keys import HELP, key

MOVES = [
    key("a", "play(0)", "Adventure", "Adventure"),
    key("i", "play(1)", "Invest", "Invest"),
    key("s", "play(2)", "Save", "Save"),
]
CARDS = [
    key("right", "select(1)", "Choose", "Choose a card; enter plays it", shown="←→"),
    key("left", "select(-1)", "Choose"),
]
PLAY_SELECTED = key("enter", "play_selected", "Play")
ROAD = [
    key("down", "scroll_road(1)", "More road", "Scroll a long road", shown="↑↓"),
    key("up", "scroll_road(-1)", ""),
]
PLAY_OUT = key("enter", "play_out", "Play it out")
PLAY_ANYWAY = key("enter", "play_anyway", "Play anyway")
RETHINK = key("escape", "rethink", "Rethink")
UNDO = key("u", "undo", "Undo", "Take a move back; the dice stay the same")
HINT = key("h", "hint", "Hint", "Show the advice for this move")
LOOK_AHEAD = key("e", "look_ahead", "Look ahead", "Every move and roll from here, and what it is worth")

MENU = key("m,escape", "app.menu", "Menu", "Every place to go; the rules, the agent and the advice")
NEW_GAME = key("n", "new_game", "New game", "Play again, on the next dice")
QUEST = key("c", "app.next_quest", "Quest", "Today's road or, once that is played, the campaign's next")
ONWARDS = key("enter", "onwards", "Onwards")
WATCH_MASTER = key("w", "watch_master", "Watch the Master", "After a quest: the Master plays the road")
DUEL = key("d", "duel", "Duel", "The advisor plays your dice; who chooses better?")
STEP = key("space", "step", "AI move", "The agent makes one move")
AUTO_PLAY = key("p", "auto_play", "Watch the AI", "The agent plays game after game")
PAUSE = key("p", "pause", "Pause")
FASTER = key("plus,equals_sign", "speed(1)", "Faster", "Speed up the agent's play")
SLOWER = key("minus", "speed(-1)", "Slower", "Slow it down")
LEARN = key("b", "learn", "Watch it learn", "A blank agent learns while you play; again to pause")
PAUSE_LEARNING = key("b", "pause_learning", "Pause or resume")
FULL_SPEED = key("f", "full_speed", "Speed", "It learns at full speed, or paced")
NEXT_AGENT = key("g", "next_agent", "Agent", "Who advises you")
NEXT_LEVEL = key("v", "next_level", "Advice", "When advice is shown")
REVIEW = key("r", "app.review", "Review", "Your last game: what was skill, and what luck")
PRACTICE = key("x", "app.practice", "Practice", "Your mistakes and fresh positions, until they stick")
STATS = key("t", "app.stats", "Stats", "Your record, your costliest habit, and earlier games")
LAB = key("l", "app.lab", "Lab", "Train agents, run experiments, step through updates")

MATCH_KEYS = [*MOVES, PLAY_OUT, PLAY_ANYWAY, PLAY_SELECTED, RETHINK, *CARDS, *ROAD, UNDO, HINT, LOOK_AHEAD]
GAME_KEYS = [
    *MATCH_KEYS,
    *(MENU, NEW_GAME, ONWARDS, key("enter", "again", "New game"), QUEST, WATCH_MASTER, DUEL),
    *(STEP, PAUSE, AUTO_PLAY, FASTER, SLOWER, PAUSE_LEARNING, LEARN, FULL_SPEED, NEXT_AGENT, NEXT_LEVEL),
    *(REVIEW, PRACTICE, STATS, LAB, HELP),
]
