"""Learning from recorded matches."""
