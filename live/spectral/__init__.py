"""Spectral segmentation of behaviour in space and time, for any game.

Takács, Butler and Demiris, "Multi-Agent Behaviour Segmentation via Spectral Clustering", 2007.
"""
