#!/usr/bin/env python3
"""Holds the headers, the defaults, the command and the results' bits to interface.txt, which may only grow.

Usage: interface.py BUILD            checks
       interface.py BUILD --add      first records what is new, under this version
"""

import ctypes
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from declarations import members_of, read_headers
from defaults import read_defaults

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
RECORD = HERE / "interface.txt"
JSON_QUESTIONS = (
    "info r15",
    "info block",
    "info 1.0/blocks.scene.json",
    "pose r15 --clip wave --time 0.1 --vertices",
    "pose block --time 0 --vertices",
    "check r15 --clip walk --rig r6",
    "bench r15 --characters 1 --frames 1",
)


def read_record() -> list[tuple[tuple[int, ...], str]]:
    """Each line, with the release that brought it."""
    pairs = [line.split(" ", 1) for line in RECORD.read_text(encoding="utf-8").splitlines()]
    return [(tuple(map(int, release.split("."))), line) for release, line in pairs]


def json_keys(value: Any, path: str) -> list[str]:
    if isinstance(value, dict) and not path.endswith((".channels", ".roles")):
        return [key for name, item in value.items() for key in json_keys(item, f"{path}.{name}")]
    if isinstance(value, list):
        return [key for item in value for key in json_keys(item, path + "[]")]
    return [] if value is None else [path]


def read_command(sinew: Path) -> list[str]:
    def ask(words: str) -> str:
        return subprocess.run([sinew, *words.split()], cwd=HERE, capture_output=True, text=True, check=False).stdout

    lines = []
    for command in re.findall(r"^  ([a-z]+)  ", ask("--help"), re.M):
        options = re.findall(r"^  (-[-a-z0-9]+)( \S)?", ask(f"{command} --help"), re.M)
        lines += [f"option {command} {name}{' VALUE' if value else ''}" for name, value in options]
    for question in JSON_QUESTIONS:
        lines += [f"json {question.split()[0]} {key}" for key in json_keys(json.loads(ask(f"{question} --json")), "")]
    return list(dict.fromkeys(lines))


def read_hashes(simulation: int) -> list[str]:
    """Those that the determinism tests hold."""
    texts = {path: path.read_text(encoding="utf-8") for path in sorted(HERE.parent.glob("*/*.c"))}
    return [
        f"simulation {simulation} {found}"
        for text in texts.values()
        if "same_bits" in text
        for found in re.findall(r"UINT64_C\((0x[0-9a-f]{16})\)", text)
    ]


def find_breaks(promised: list[str], now: list[str], simulation: int) -> list[str]:
    superseded = tuple(f"simulation {earlier} " for earlier in range(simulation))
    present = set(now)
    breaks = [
        f"gone or changed: {line}" for line in promised if line not in present and not line.startswith(superseded)
    ]
    structs = members_of(now, "struct")
    for name, fields in members_of(promised, "struct").items():
        current = structs.get(name, [])
        if current[: len(fields)] != fields:
            breaks.append(f"{name} has its fields in another order")
        elif len(current) > len(fields) and fields[0] != "uint32_t size":
            breaks.append(f"{name} has no size, so it cannot gain a field")
    return breaks


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    library = ctypes.CDLL(str(next(build.glob("libsinew-full.*"))))
    library.sinew_version.restype = ctypes.c_char_p
    release = library.sinew_version().decode().rsplit(".", 1)[0]
    simulation = library.sinew_simulation_version()

    declarations = read_headers(ROOT / "include" / "sinew")
    now = declarations + read_defaults(declarations, library) + read_command(build / "sinew") + read_hashes(simulation)
    promised = [line for _, line in read_record()]
    breaks = find_breaks(promised, now, simulation)
    if breaks:
        sys.exit("\n".join([*breaks, "This breaks a promise of docs/compatibility.md."]))

    known = set(promised)
    new = [f"{release} {line}\n" for line in now if line not in known]
    if "--add" in sys.argv:
        with RECORD.open("a", encoding="utf-8") as record:
            record.writelines(new)
    elif new:
        sys.exit("".join(new) + "These are new. Raise the minor version, then: tests/compat/interface.py build --add")


if __name__ == "__main__":
    main()
