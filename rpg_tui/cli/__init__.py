"""The command line. `commands/` declares the options of each command, and the other modules do the work."""
