"""What the cogs of one game share, since no cog imports another."""
