"""The games, as plain functions over typed state: no Discord, database, clock or global dice."""
