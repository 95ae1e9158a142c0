"""Fitting the probabilities of calls, on matches that their evidence was not learned from."""
