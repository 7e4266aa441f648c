"""JSON Schemas of our files, so that editors can complete and check them."""

from typing import Any

from pydantic import BaseModel

from shipyard.catalog.schema import Catalog, PackHeader, RulesetHeader
from shipyard.model.design import Design
from shipyard.model.event import Event
from shipyard.model.fleet import Fleet
from shipyard.reading import Data


class _CatalogFile(Catalog):
    """A ruleset or a pack."""

    pack: PackHeader | None = None
    ruleset: RulesetHeader | None = None


MODELS: dict[str, type[BaseModel]] = {
    "design": Design,
    "fleet": Fleet,
    "event": Event,
    "catalog": _CatalogFile,
}


def _plain(value: Any) -> Any:
    """Without the titles that repeat each key, and the null that TOML lacks."""
    if isinstance(value, list):
        return [_plain(item) for item in value if item != {"type": "null"}]
    if not isinstance(value, dict):
        return value
    return {
        key: _plain(item)
        for key, item in value.items()
        if not (key == "title" and isinstance(item, str)) and not (key == "default" and item is None)
    }


def schema(kind: str) -> Data:
    data: Data = _plain(MODELS[kind].model_json_schema())
    if kind == "catalog":  # an entry may be a change to one that exists, and so give any of its keys
        for name, definition in data["$defs"].items():
            if not name.endswith("Header"):
                definition.pop("required", None)
        data["$defs"]["Figure"] = {
            "anyOf": [data["$defs"]["Figure"], {"type": ["string", "number", "boolean"]}]
        }
    if kind == "fleet":  # an embedded design takes the fleet's ruleset
        data["$defs"]["Design"].pop("required")
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": f"shipyard {kind}", **data}
