from cogs.stats.commands import StatsCog

COG = StatsCog
