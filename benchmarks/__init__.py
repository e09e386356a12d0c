"""How fast the real process is, over a fake Discord. See docs/performance.md."""
