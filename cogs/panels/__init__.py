from cogs.panels.commands import PanelsCog

COG = PanelsCog
