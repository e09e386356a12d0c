"""Brotherhood, from John Wick's Thirty as adapted by Bobitron: dice that a unit shares."""
