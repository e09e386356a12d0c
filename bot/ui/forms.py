"""Forms. They are routed by custom id, so one that was opened before a restart still lands."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.ui import text
from bot.ui.components import Address


class Blank(NamedTuple):
    id: str
    label: str
    most: int
    value: str | None = None
    hint: str | None = None
    required: bool = True
    note: str = ""  # under the label, where it stays in sight


class Pick(NamedTuple):
    id: str
    label: str
    options: Sequence[tuple[str, int | str]]
    many: bool = False  # any number of them, none included


def modal(address: Address, title: str, fields: Sequence[Blank | Pick]) -> ui.Modal:
    made = ui.Modal(title=text.clip(title, 45), custom_id=str(address))
    for field in fields:
        note = text.clip(field.note, 100) if isinstance(field, Blank) else ""
        label = text.clip(field.label, 45)
        made.add_item(ui.Label(text=label, description=note or None, component=_input(field)))
    made.stop()
    return made


def answers(interaction: discord.Interaction[Any]) -> dict[str, list[str]]:
    """What was typed or picked, by each field's id."""
    data: Any = interaction.data
    rows = data.get("components", [])
    fields = [field for row in rows for field in row.get("components") or [row["component"]]]
    return {
        field["custom_id"]: field["values"] or [] if "values" in field else [field["value"] or ""]
        for field in fields
    }


def typed(interaction: discord.Interaction[Any], id: str) -> str:
    return "".join(answers(interaction).get(id, []))


def picked(interaction: discord.Interaction[Any]) -> str:
    """The value chosen from a card's menu."""
    data: Any = interaction.data
    return str(data["values"][0])


def _input(field: Blank | Pick) -> ui.Item[Any]:
    if isinstance(field, Blank):
        value = field.value or ""
        return ui.TextInput(
            custom_id=field.id,
            style=discord.TextStyle.paragraph if field.most > 100 else discord.TextStyle.short,
            default=text.clip(value, 4000) or None,
            placeholder=field.hint,
            required=field.required,
            # Text that was refused for its length comes back whole, to be cut by its author.
            max_length=min(4000, max(field.most, text.length(value))),
        )
    return ui.Select(
        custom_id=field.id,
        options=[
            discord.SelectOption(label=text.clip(label, 100), value=str(value))
            for label, value in field.options
        ],
        required=not field.many,
        min_values=0 if field.many else 1,
        max_values=len(field.options) if field.many else 1,
    )
