from cogs.gift.commands import GiftCog

COG = GiftCog
