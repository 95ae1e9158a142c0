"""Working out the scale, rate, noise and starting places of a game."""
