"""What a team does as a whole: its stance, habits, groups and style."""
