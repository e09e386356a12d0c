"""Getting a turn's events to Discord. `plan` decides on the messages, and `sender` sends them."""
