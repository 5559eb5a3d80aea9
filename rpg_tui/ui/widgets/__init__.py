"""Widgets draw state and post messages. They hold no rules."""
