"""The game itself: rules, dice, a game in progress and traces."""
