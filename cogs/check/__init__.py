from cogs.check.commands import CheckCog

COG = CheckCog
