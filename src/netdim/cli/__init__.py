"""The command line: arguments in, text out. Heavy libraries load inside the commands."""
