"""The shared vocabulary, and what is learned."""
