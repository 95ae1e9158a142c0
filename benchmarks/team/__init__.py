"""The coach, the relay and the folder to hand in."""
