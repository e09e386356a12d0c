"""The real bot on simcord, a simulated Discord, so that it needs no token and no network."""
