"""The built-in methods, one to a file. A new file here is a new method on every command and screen."""
