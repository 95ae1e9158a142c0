"""Evaluation on held-out matches: by MASDA's section 4.2, and as a live stream."""
