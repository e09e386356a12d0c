"""Reading a command that was pasted as the manual writes it, as in `/check trait:guts`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from discord import AppCommandOptionType as Option
from discord.app_commands import Command, Parameter

from rules.core import limits, names
from rules.core.errors import Refusal


def parse(
    line: str, commands: Iterable[Command[Any, ..., Any]], people: Mapping[str, Any]
) -> tuple[str, dict[str, Any]]:
    """Returns the command's name, and its options' values."""
    words = " ".join(line.removeprefix("/").split()) + " "
    command = next((c for c in commands if words.lower().startswith(f"{c.qualified_name} ")), None)
    if command is None:
        raise Refusal("I know no such command. Type / to choose one from the list.")
    known = {option.display_name: option for option in command.parameters}
    stray, *parts = re.split(
        rf" ({'|'.join(known) or '(?!)'}):", words[len(command.qualified_name) :]
    )
    typed = {name: value.strip() for name, value in zip(parts[::2], parts[1::2], strict=True)}
    if stray.strip() or any(each.required and name not in typed for name, each in known.items()):
        needed = "".join(f" {name}:…" for name, each in known.items() if each.required)
        raise Refusal(f"Write it as /{command.qualified_name}{needed}, with each option's name.")
    return command.qualified_name, {
        name: _value(known[name], value, people) for name, value in typed.items()
    }


def _value(option: Parameter, typed: str, people: Mapping[str, Any]) -> Any:
    if option.choices:
        return names.pick(option.display_name, typed, {c.name: c.value for c in option.choices})
    if option.type is Option.integer:
        return limits.number(option.display_name, typed) or 0
    if option.type is Option.boolean:
        return names.pick(option.display_name, typed, {"true": True, "false": False})
    if option.type is Option.user:
        return names.pick("member", typed.removeprefix("@"), people)
    if option.type is Option.attachment:
        raise Refusal("A file cannot be pasted. Type / and choose the command from the list.")
    return typed
