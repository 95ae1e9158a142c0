"""What a team's matches say beside its plays: how it scores and concedes, its shape, and clips to show it."""
