"""Tank battles with a recognizer in the loop, and their scores."""
