"""What all games share: the table, characters, sessions, waits, rolls, undo and export."""
