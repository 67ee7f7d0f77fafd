"""Asks the shared library what each _init call writes."""

import ctypes
import re
from typing import Any

from declarations import members_of

SCALARS = {
    "bool": ctypes.c_bool,
    "char": ctypes.c_char,
    "uint8_t": ctypes.c_uint8,
    "int32_t": ctypes.c_int32,
    "uint32_t": ctypes.c_uint32,
    "int64_t": ctypes.c_int64,
    "uint64_t": ctypes.c_uint64,
    "size_t": ctypes.c_size_t,
    "float": ctypes.c_float,
    "double": ctypes.c_double,
}


def read_field(field: str, types: dict[str, Any]) -> tuple[str, Any]:
    callback = re.search(r"\(\*(\w+)\)", field)
    if callback:
        return callback[1], ctypes.c_void_p
    match = re.fullmatch(r"(.*?) ?(\w+)(?:\[(\d+)\])?", field)
    assert match, field
    kind, name, count = match.groups()
    item = ctypes.c_char_p if kind == "const char *" else ctypes.c_void_p if "*" in kind else types[kind]
    return name, item * int(count) if count else item


def spell(value: Any, kind: Any) -> str:
    if kind is ctypes.c_void_p or value is None:
        return "NULL" if value is None else "set"
    if isinstance(value, bytes):
        return f'"{value.decode()}"'
    if isinstance(value, ctypes.Structure):
        return "{" + ", ".join(spell(getattr(value, field[0]), field[1]) for field in value._fields_) + "}"
    if isinstance(value, ctypes.Array):
        return "{" + ", ".join(spell(item, None) for item in value) + "}"
    return f"{value:.7g}" if isinstance(value, float) else str(value).lower()


def read_defaults(lines: list[str], library: ctypes.CDLL) -> list[str]:
    types: dict[str, Any] = {**SCALARS, **dict.fromkeys(members_of(lines, "enum"), ctypes.c_int32)}
    defaults = []
    for name, members in members_of(lines, "struct").items():
        fields = [read_field(member, types) for member in members]
        types[name] = type(name, (ctypes.Structure,), {"_fields_": fields})
        if any(f" void {name}_init(" in line for line in lines):
            value = types[name]()
            library[f"{name}_init"](ctypes.byref(value), ctypes.c_size_t(ctypes.sizeof(value)))
            defaults += [f"default {name}.{field} = {spell(getattr(value, field), kind)}" for field, kind in fields[1:]]
    return defaults
