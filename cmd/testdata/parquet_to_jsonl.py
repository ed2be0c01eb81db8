"""Prints a Parquet export in the form of the JSONL one, as pyarrow reads it."""

import json
import sys

import pyarrow.parquet

PLANET = ("owner", "ships", "growth", "x", "y")
FLEET = ("owner", "ships", "source", "destination", "trip", "remaining")
ORDER = ("source", "destination", "ships")


def arrays(
    records: list[dict[str, float]], fields: tuple[str, ...]
) -> list[list[float]]:
    assert all(tuple(record) == fields for record in records), records
    return [list(record.values()) for record in records]


for row in pyarrow.parquet.read_table(sys.argv[1]).to_pylist():
    row["planets"] = arrays(row["planets"], PLANET)
    row["fleets"] = arrays(row["fleets"], FLEET)
    row["orders"] = [arrays(orders, ORDER) for orders in row["orders"]]
    row["numbers"] = [{n["name"]: n["value"] for n in own} for own in row["numbers"]]
    print(json.dumps(row))
