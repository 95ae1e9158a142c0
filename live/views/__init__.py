"""The match for people: in a browser and in a terminal."""
