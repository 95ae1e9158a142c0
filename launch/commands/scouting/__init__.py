"""The commands that study logs."""
