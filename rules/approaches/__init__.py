"""Approaches: one conflict system for everything, by Command, Control, Grit or Style."""
