"""Where frames come from and where messages go."""
