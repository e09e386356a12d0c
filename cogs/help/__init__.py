from cogs.help.commands import HelpCog

COG = HelpCog
