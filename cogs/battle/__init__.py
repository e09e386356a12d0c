from cogs.battle.commands import BattleCog

COG = BattleCog
