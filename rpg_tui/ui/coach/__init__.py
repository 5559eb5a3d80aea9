"""The review, practice and stats screens."""
