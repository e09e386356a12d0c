"""The dice language. `grammar` parses, `resolving` checks, and `rolling` and `odds` use it."""
