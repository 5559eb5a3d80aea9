"""The game screen with its menu, the campaign and the look-ahead."""
