"""What every game stands on: the table, its people, and the life of a roll."""
