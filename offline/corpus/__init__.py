"""Finding, unpacking, deduplicating and caching logs."""
