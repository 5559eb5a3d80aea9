"""A match, duels and quests, the advisor and auto-play."""
