"""The commands that follow a match."""
