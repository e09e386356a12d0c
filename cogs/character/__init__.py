from cogs.character.commands import CharacterCog

COG = CharacterCog
