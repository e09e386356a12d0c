from cogs.downtime.commands import DowntimeCog

COG = DowntimeCog
