"""The commands that a RoboCup team runs."""
