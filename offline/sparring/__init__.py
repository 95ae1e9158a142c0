"""Finding a tactic by play: matches on a real server, and the search that spends them."""
