"""The games that ship with playtell."""
