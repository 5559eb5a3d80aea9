"""The game itself: rules, roads, dice, a game in progress and traces. No numpy."""
