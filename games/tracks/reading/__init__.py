"""From tables and live rows to frames."""
