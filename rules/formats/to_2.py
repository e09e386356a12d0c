"""From format 1, which left out every field that was at its default, to format 2."""

from typing import Any

from rules.formats import schemas


def upgrade(record: dict[str, Any]) -> dict[str, Any]:
    schemas.fill_defaults(record, 1)
    return record
