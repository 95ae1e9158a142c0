"""Clients of the RoboCup soccer server: monitor, coach, relay and adapters."""
