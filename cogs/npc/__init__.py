from cogs.npc.commands import NpcCog

COG = NpcCog
