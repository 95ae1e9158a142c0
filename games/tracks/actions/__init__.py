"""From frames to actions and facts."""
