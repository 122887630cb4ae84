"""Tells quickly that a file has the right shape, as most do. Importing jsonschema takes longer than reading a game."""

from typing import Any

from dicewright.core.deadline import checkpoint

Schema = dict[str, Any]
Json = dict[str, "Json"] | list["Json"] | str | None

_TYPE_NAMES = {dict: "object", list: "array", str: "string", type(None): "null"}


def surely_fits(instance: Json, part: Schema | bool, whole: Schema) -> bool:
    """By the keywords whose errors shape.py reports, `type` and `additionalProperties`, and those that lead to them."""
    checkpoint()
    if isinstance(part, bool):
        return part
    allowed = part.get("type", _TYPE_NAMES.values())
    if _TYPE_NAMES[type(instance)] not in ([allowed] if isinstance(allowed, str) else allowed):
        return False
    if "$ref" in part and not surely_fits(instance, referred(part["$ref"], whole), whole):
        return False
    if "then" in part and not surely_fits(instance, part["then"], whole):  # whatever its condition
        return False
    if isinstance(instance, dict):
        named, others = part.get("properties", {}), part.get("additionalProperties", True)
        return all(surely_fits(value, named.get(key, others), whole) for key, value in instance.items())
    return not isinstance(instance, list) or all(surely_fits(item, part.get("items", True), whole) for item in instance)


def misfitting(instance: Json, part: Schema | bool, whole: Schema) -> Json:
    """The instance without the entries that surely fit, for jsonschema to go through in a fraction of the time."""
    if not isinstance(instance, dict) or isinstance(part, bool) or "if" in part:
        return instance
    if "$ref" in part:
        is_only_referred = part.keys().isdisjoint(("properties", "additionalProperties"))
        return misfitting(instance, referred(part["$ref"], whole), whole) if is_only_referred else instance
    named, others = part.get("properties", {}), part.get("additionalProperties", True)
    parts = ((key, value, named.get(key, others)) for key, value in instance.items())
    return {key: misfitting(value, inner, whole) for key, value, inner in parts if not surely_fits(value, inner, whole)}


def referred(pointer: str, whole: Any) -> Any:
    _, section, name = pointer.split("/")
    return whole[section][name]
