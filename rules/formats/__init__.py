"""The upgrade chain, which brings a record of any earlier format up to the current one.

Start-up and import both use it. `schema-N.json` holds the fields of every kind in format N.
"""

from typing import Any

from rules.formats import to_2

# The first takes a tagged record from format 1 to format 2, and so on.
STEPS = [to_2.upgrade]


def upgrade(record: dict[str, Any], version: int) -> dict[str, Any]:
    for step in STEPS[version - 1 :]:
        record = step(record)
    return record
