"""Tank battles from the command line: the demo, the trial and what they share."""
