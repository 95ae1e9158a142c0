"""Joining sources, recognizers and sinks for the live commands."""
