"""SVG pictures and HTML pages, for any game."""
