"""What to tell the players, and when it may be said."""
