"""Reading the schema of a format, for the upgrade steps that start from it."""

import copy
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

Json = dict[str, Any]
_BY_KIND = ("Roll", "Event")  # A field of either type names its own kind.


def path(version: int) -> Path:
    return Path(__file__).with_name(f"schema-{version}.json")


@cache
def load(version: int) -> dict[str, dict[str, Json]]:
    """Returns the JSON Schema of each field, by kind and then by name."""
    schema: dict[str, dict[str, Json]] = json.loads(path(version).read_bytes())
    return schema


def records(record: Json, version: int) -> Iterator[tuple[str, Json]]:
    """Yields the kind and the fields of a tagged record, and of every record inside it."""
    return _records(record, {"$ref": "Event"}, load(version))


def fill_defaults(record: Json, version: int) -> None:
    """Writes that format's default into every field that a record leaves out, however deep."""
    for kind, fields in records(record, version):
        for name, field in load(version).get(kind, {}).items():
            if name not in fields and "default" in field:
                fields[name] = copy.deepcopy(field["default"])


def _records(
    value: Any, field: Json, kinds: dict[str, dict[str, Json]]
) -> Iterator[tuple[str, Json]]:
    inner = [(value, option) for option in field.get("anyOf", [])]
    if isinstance(value, dict) and "$ref" in field:
        kind = str(value.get("kind")) if field["$ref"] in _BY_KIND else field["$ref"]
        yield kind, value
        inner += [(value[name], f) for name, f in kinds.get(kind, {}).items() if name in value]
    elif isinstance(value, dict):
        inner += [(item, field.get("additionalProperties", {})) for item in value.values()]
    elif isinstance(value, list):
        types = field.get("prefixItems") or [field.get("items", {})] * len(value)
        inner += zip(value, types, strict=False)
    for item, its_field in inner:
        if isinstance(item, dict | list):
            yield from _records(item, its_field, kinds)
