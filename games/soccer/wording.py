"""Soccer in plain words."""
