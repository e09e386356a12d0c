"""Unsung, by Kirt Dankmyer: keeping to one's morals under stress."""
