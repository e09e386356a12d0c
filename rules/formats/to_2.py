"""From format 1, which left out every field that was at its default, to format 2."""

from typing import Any

from rules.formats import schemas


def upgrade(record: dict[str, Any]) -> dict[str, Any]:
    schemas.fill_defaults(record, 1)
    for kind, fields in schemas.records(record, 1):
        if kind == "PointsChanged":
            fields["granted"] = fields.get("reason") == "the GM's grant"
        # There was one bank for both. It goes to the higher, which recovery took by default.
        if kind == "Hero" and fields["delinquency"] > fields["stress"]:
            fields["detention"], fields["rested"] = fields["rested"], 0
    return record
