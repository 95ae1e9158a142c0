"""One module a command. Each imports its heavy modules inside the command, so that `--help` is quick."""
