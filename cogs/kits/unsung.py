"""The options that Unsung's checks share."""

from collections.abc import Iterable
from typing import Annotated

from discord.app_commands import Namespace

from bot.ui.options import Suggest, subject
from rules.core.table import Table
from rules.unsung import mission, sheet

CHECK = {
    "descriptor": "A Descriptor that fits, for +1",
    "factor": "The mission's factor that this is about",
    "instinct": "Roll Instinct first, and carry it into Guts",
    "sacrifice": "In battle: Responsibility to lose for good, in place of a Guts roll",
    "narration": "The line that tells of your Sacrifice",
    "give_in": "Fail this Responsibility check on purpose",
}


def _descriptors(table: Table, options: Namespace) -> Iterable[str]:
    return sheet.of(table, subject(table, options).who).all_descriptors


Descriptor = Annotated[str, Suggest(_descriptors)]
Factor = Annotated[str, Suggest(lambda table, _: mission.factors(table))]
