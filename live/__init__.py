"""Recognition during a match."""
