"""The steps of recognition. `order` lists them, and `board` is what they share."""
