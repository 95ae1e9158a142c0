"""The players themselves: our types and substitutions, and the opponents' types."""
