"""The Discord side of Chaplain. It knows no single game."""

from bot.client import Chaplain, create_bot
from bot.settings import Settings

__all__ = ["Chaplain", "Settings", "create_bot"]
