"""The Discord side of Chaplain. It knows no single game."""
