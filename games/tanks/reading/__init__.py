"""From tank frames to actions, facts and strategy."""
