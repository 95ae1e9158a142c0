"""Benchmarks of the plan learner."""
