"""`chaplain doctor`: checks a whole installation, and changes no campaign."""

from bot.doctor.examination import examine

__all__ = ["examine"]
