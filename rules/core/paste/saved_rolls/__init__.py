"""Reading the names on a sheet that have dice, most of which are weapons."""
