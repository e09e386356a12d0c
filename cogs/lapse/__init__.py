from cogs.lapse.commands import LapseCog

COG = LapseCog
