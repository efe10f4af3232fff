"""A pack as people type it in TOML, read into its type or refused with the place and the fix."""

import os
import re
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from oxgang import words
from oxgang.errors import Refusal
from oxgang.formats.text import decode, read_file
from oxgang.formats.toml_text import parsed, section, several, word
from oxgang.rules import adopting, pack
from oxgang.rules.pack import TravelPack

T = TypeVar("T")
_OWN = ("id", "version", "name", "credits", "about")
_PLURALS = {"goings": "going", "ways": "way", "encounters": "encounter", "activities": "activity", "tables": "table"}


def read_pack(path: str | os.PathLike[str]) -> TravelPack:
    """The pack in a TOML file, for `Campaign.create` or `commands.UsePack`. Raises Refusal if it has a fault."""
    return read(read_file(path), Path(path).name)


def chosen(typed: str) -> str | TravelPack:
    """A built-in pack's name as it stands, or the pack in the file that is named."""
    is_file = Path(typed).suffix or (Path(typed).is_file() and not words.find(typed, pack.BUILT_IN))
    return read_pack(typed) if is_file else typed


def read(data: bytes, name: str) -> TravelPack:
    try:
        document = parsed(decode(data))
        base = word(document.pop(words.find("based_on", document) or "", ""), "based_on").strip()
        inherited = pack.document(adopting.named(base).id) if base else {}
        model = inspect.type_info(TravelPack)
        assert isinstance(model, inspect.StructType)
        own = _settings(document, model, "")
        return convert({key: value for key, value in inherited.items() if key not in _OWN} | own, TravelPack, "")
    except Refusal as refusal:
        raise Refusal(f"{words.printable(name)}: {refusal}") from None


def convert(value: object, type: type[T], place: str) -> T:
    fitted: T = _fit(value, inspect.type_info(type), place)
    return fitted


def _fit(value: Any, model: inspect.Type, place: str) -> Any:
    """`value` as its type wants it, however loosely it was typed."""
    match model:
        case inspect.StructType():
            return _struct(value, model, place)
        case inspect.VarTupleType():
            items = several(value)
            if not (model.min_length or 0) <= len(items) <= (model.max_length or 1_000):
                raise Refusal(
                    f"{place} has {len(items)}. Give from {model.min_length or 0} to {model.max_length or 1_000}."
                )
            return tuple(
                _fit(item, model.item_type, _within(place, item, index)) for index, item in enumerate(items, 1)
            )
        case inspect.DictType():
            if (
                not isinstance(value, dict)
                and isinstance(model.key_type, inspect.StrType)
                and model.key_type.min_length
            ):
                raise Refusal(f"{place} needs names. Write it as in {{ food = {words.printable(str(value))[:20]} }}.")
            pairs = (value if isinstance(value, dict) else {"any": value}).items()
            return {
                _fit(key, model.key_type, place): _fit(item, model.value_type, f"{place}, {key}") for key, item in pairs
            }
        case inspect.IntType():
            whole = int(value) if isinstance(value, float) and value.is_integer() else word(value, place).strip()
            return words.whole(whole, f"the number at {place}", model.ge or 0, model.le or 10_000)
        case inspect.FloatType():
            typed = word(value, place).strip().replace(",", ".")
            if not re.fullmatch(r"[0-9]*\.?[0-9]+", typed) or not (model.ge or 0) <= float(typed) <= (model.le or 0):
                raise Refusal(f"{place} must be a number from {model.ge} to {model.le}, not {words.quoted(typed)}.")
            return float(typed)
        case inspect.UnionType() if type(value) is int:
            return value
        case inspect.BoolType():
            return words.switch(value, place)
        case inspect.LiteralType():
            options = {str(option): option for option in model.values}
            return options[words.match(word(value, place).strip(), options, f"{place} of")]
    text = word(value, place).strip()
    if isinstance(model, inspect.StrType) and not (model.min_length or 0) <= len(text) <= (model.max_length or 2_000):
        raise Refusal(f"{place} is {'too long. Shorten it' if text else 'empty. Type a word or two'}.")
    return text


def _struct(value: Any, model: inspect.StructType, place: str) -> Any:
    given, fields = _settings(value, model, place), {field.encode_name: field for field in model.fields}
    if missing := [name for name, field in fields.items() if field.required and name not in given]:
        raise Refusal(
            f"{place or 'The pack'} has no {words.listing(missing, 'or')}. Add {'it' if not missing[1:] else 'them'}."
        )
    made = {}
    for key, item in given.items():
        kind = fields[key].type
        repeated = isinstance(kind, inspect.VarTupleType) and isinstance(kind.item_type, inspect.StructType)
        heading = f"[[{key}]]" if repeated else f"[{key}]" if isinstance(kind, inspect.StructType) else key
        made[fields[key].name] = _fit(item, kind, f"{place}, {key}" if place else heading)
    try:
        return model.cls(**made)
    except ValueError as error:
        raise Refusal(str(error)) from None


def _settings(value: Any, model: inspect.StructType, place: str) -> dict[str, Any]:
    """Under the names that the type knows them by."""
    names, settings = [field.encode_name for field in model.fields], dict[str, Any]()
    for key, item in section(value, place).items():
        stray = place and words.find(key, (field.encode_name for field in msgspec.structs.fields(TravelPack)))
        fix = "If it is for the whole pack, move it above the first [section]." if stray else ""
        name = words.match(key, names, f"setting in {place or 'a pack'} called", _PLURALS, fix=fix)
        if name in settings:
            raise Refusal(f"{place or 'The pack'} has {name} twice. Delete one.")
        settings[name] = item
    return settings


def _within(place: str, item: object, index: int) -> str:
    if not isinstance(item, dict):
        return place
    return f"{place} {words.printable(str(item.get('name') or item.get('key') or f'number {index}'))[:40]}"
