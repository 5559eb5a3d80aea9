"""Each command with its options and its help. Nothing here imports numpy."""
