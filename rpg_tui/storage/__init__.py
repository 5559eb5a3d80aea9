"""What is kept on disk: agent files, users' tables and the history."""
