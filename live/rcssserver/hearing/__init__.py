"""Making sense of the server's words."""
