"""Learning forecasts."""
