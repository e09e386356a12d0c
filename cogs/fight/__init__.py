from cogs.fight.commands import FightCog

COG = FightCog
