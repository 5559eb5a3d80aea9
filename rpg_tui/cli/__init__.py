"""The command line. `commands/` declares each command; `actions/` does its work.

A command imports its action only when it runs, since numpy and Textual would double the time of `--help`.
"""
