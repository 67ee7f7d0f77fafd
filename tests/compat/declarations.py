"""Reads the public headers as a list of lines, one for each declaration, field or enumerator; and the way back."""

import re
from pathlib import Path

COMMENT = re.compile(r"/\*.*?\*/", re.S)
BRACED = re.compile(r"typedef (struct|enum) (\w+) \{(.*)\} \w+$")
MEMBER = re.compile(r"(struct|enum) (\w+): (.*)")


def split_fields(declaration: str) -> list[str]:
    """`float x, y` is two fields."""
    if "(" in declaration:
        return [declaration]
    first, *others = declaration.split(", ")
    kind = re.sub(r"(\*(const )?)*\w+(\[\w+\])*$", "", first)
    return [first] + [kind + other for other in others]


def read_header(text: str) -> list[str]:
    text = COMMENT.sub("", text)
    macros = re.findall(r"^#define SINEW_(?!API|VISIBLE|VERSION_)\w+ .+", text, re.M)
    lines = [macro.strip() for macro in macros]
    code = " ".join(re.sub(r"^#.*", "", text, flags=re.M).split()).replace("( ", "(")
    for statement in re.findall(r"\s*([^;{]+(?:\{[^}]*\}[^;]*)?);", code):
        braced = BRACED.match(statement)
        if braced is None:
            lines.append(statement.removeprefix("SINEW_API ") + ";")
            continue
        kind, name, body = braced.groups()
        members = [member.strip() for member in body.split(";" if kind == "struct" else ",") if member.strip()]
        lines += [f"{kind} {name}: {field}" for member in members for field in split_fields(member)]
    return lines


def read_headers(folder: Path) -> list[str]:
    """Each line starts with its header's name. A header comes after those that it includes."""
    lines: list[str] = []
    seen: set[str] = set()

    def visit(name: str) -> None:
        if name not in seen:
            seen.add(name)
            text = (folder / name).read_text(encoding="utf-8")
            includes = re.findall(r'^#include "(.*)"', text, re.M)
            for included in includes:
                visit(included)
            lines.extend(f"{name} includes {included}" for included in includes)
            lines.extend(f"{name} {line}" for line in read_header(text))

    for path in sorted(folder.glob("*.h")):
        visit(path.name)
    return lines


def members_of(lines: list[str], kind: str) -> dict[str, list[str]]:
    """The fields of each struct, or the enumerators of each enum, in order."""
    members: dict[str, list[str]] = {}
    for line in lines:
        member = MEMBER.match(line.split(" ", 1)[1])
        if member and member[1] == kind:
            members.setdefault(member[2], []).append(member[3])
    return members


def write_headers(lines: list[str], folder: Path) -> None:
    """Headers that declare just those lines, for building a program as an earlier release would have."""
    structs, enums = members_of(lines, "struct"), members_of(lines, "enum")
    text = ["#pragma once", "#include <stdbool.h>", "#include <stddef.h>", "#include <stdint.h>"]
    text += [f"typedef enum {name} {{ {', '.join(members)} }} {name};" for name, members in enums.items()]
    text += [f"typedef struct {name} {name};" for name in structs]
    folder.mkdir(parents=True)
    for line in lines:
        header, declaration = line.split(" ", 1)
        (folder / header).write_text('#include "declared.h"\n')
        member = MEMBER.match(declaration)
        if member is None and not declaration.startswith("includes "):
            text.append(declaration)
        elif member and member[1] == "struct" and member[3] == structs[member[2]][-1]:
            text.append(f"struct {member[2]} {{ {'; '.join(structs[member[2]])}; }};")
    (folder / "declared.h").write_text("\n".join(text) + "\n")
