"""`/campaign set`: the table's own settings, and those that the games declare."""

import re
from datetime import timedelta
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from rules.core import limits, names
from rules.core.errors import Refusal
from rules.core.game import Options
from rules.core.records import Event
from rules.core.table import Table

Pace = Literal["live", "post"]
Span = Literal["wait_call", "wait_roll", "wait_gift", "wait_vote"]

_MINUTES: dict[Span, dict[Pace, int]] = {
    "wait_call": {"live": 5, "post": 24 * 60},
    "wait_roll": {"live": 2, "post": 24 * 60},
    "wait_gift": {"live": 2, "post": 12 * 60},
    "wait_vote": {"live": 10, "post": 24 * 60},
}
_UNITS = {"d": 86400, "h": 3600, "min": 60, "s": 1}


def _duration(typed: str) -> timedelta:
    found = re.fullmatch(r"(\d{1,7}) ?(d|days?|h|hrs?|hours?|m|mins?|minutes?|s|sec\w*|)", typed)
    if found:
        unit = next(size for name, size in _UNITS.items() if name[0] == (found[2] or "m")[0])
        if 10 <= (seconds := int(found[1]) * unit) <= 30 * _UNITS["d"]:
            return timedelta(seconds=seconds)
    raise ValueError("give a time from 10 s to 30 d, such as 90s, 5m or 24h")


Duration = Annotated[timedelta | None, BeforeValidator(_duration)]


class TableOptions(Options, frozen=True):
    pace: Pace = Field("live", description="live play, or play by post")
    wait_call: Duration = Field(None, description="how long before a call is repeated")
    wait_roll: Duration = Field(None, description="how long a roll stays open")
    wait_gift: Duration = Field(None, description="how long a GM has to veto a Gift")
    wait_vote: Duration = Field(None, description="how long a Lapse vote lasts")
    open_table: bool = Field(True, description="off: only a GM seats new players")
    lines: limits.Prose = Field("", description="lines that the story will not cross")


class SettingChanged(Event):
    setting: str
    old: str
    new: str


def wait(table: Table, span: Span) -> timedelta:
    options = table.options(TableOptions)
    return getattr(options, span) or timedelta(minutes=_MINUTES[span][options.pace])


def current(table: Table) -> dict[str, str]:
    """Every setting that applies here, with its value as a GM would type it."""
    values: dict[str, Any] = {g.name: g in table.games for g in table.rulebook.games}
    for options in _models(table):
        values |= dict(table.options(options))
    values |= {span: wait(table, span) for span in _MINUTES}
    return {setting: _spell(value) for setting, value in values.items()}


def meanings(table: Table) -> dict[str, str]:
    return {setting: field.description or "" for setting, field in _declared(table).items()}


def suggestions(table: Table, setting: str) -> list[str]:
    found = names.matches(setting.strip().replace(" ", "_"), current(table))
    if len(found) != 1:
        return []
    kind = field.annotation if (field := _declared(table).get(found[0])) else bool
    if kind is bool:
        return ["on", "off"]
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    usual = ["1 min", "5 min", "1 h", "12 h", "2 d"] if found[0] in _MINUTES else []
    return list(dict.fromkeys([current(table)[found[0]], *usual, "default"]))


def change(table: Table, setting: str, value: str) -> None:
    table.require_gm("change settings")
    setting = names.fold(setting).replace(" ", "_")
    for game in table.rulebook.games:
        if setting in game.options.model_fields:
            table.require_game(game.name)
    before = current(table)
    setting = names.choose("setting", setting, before)
    value = limits.text("A setting", value, limits.PROSE, required=True)
    campaign, field = table.campaign, _declared(table).get(setting)
    # An empty setting is shown as "none". A wait is never empty: it falls back on the pace.
    may_be_empty = field and field.default in (None, "") and setting not in _MINUTES
    try:
        if field is None:
            on = TypeAdapter(bool).validate_python(value)
            campaign.games = sorted({*campaign.games} - {setting} | ({setting} if on else set()))
        elif value.lower() == "default" or (may_be_empty and value.lower() == "none"):
            campaign.settings.pop(setting, None)
        else:
            campaign.settings[setting] = value if setting == "lines" else value.lower()
        after = current(table)
    except ValidationError as error:
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        cause = "it is on or off" if problem["type"] == "bool_parsing" else cause
        raise Refusal(f"“{value[:80]}” does not suit {setting}: {cause}.") from None
    table.emit(SettingChanged(setting=setting, old=before[setting], new=after[setting]))


def _models(table: Table) -> list[type[Options]]:
    return [TableOptions, *(game.options for game in table.games)]


def _declared(table: Table) -> dict[str, FieldInfo]:
    return {name: field for model in _models(table) for name, field in model.model_fields.items()}


def _spell(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, timedelta):
        seconds = int(value.total_seconds())
        return next(f"{seconds // size} {u}" for u, size in _UNITS.items() if seconds % size == 0)
    return "none" if value in (None, "") else str(value)
