#!/usr/bin/env python3
"""Measures how many of the branches in src/ the tests take. It needs `scripts/setup ci portable-wasm32`."""

import argparse
import json
import os
import shutil
import subprocess
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "coverage"
PROFILES = BUILD / "profiles"
LIBRARIES = ("libsinew.a", "libsinew-formats.a")
CORE = {"base", "asset", "playback", "baked", "procedural", "control", "body", "scene"}
WRITERS = ("gltf_writer/", "page/", "_write.c", "/export", "/fit.c", "convert.c", "/output.c", "/save.c", "/sink.c")

# A line, a column, a branch's number inside the macro that is used there, and its outcome.
Branch = tuple[int, int, int, bool]


def run_tests(pattern: str) -> None:
    """Counts add up over runs with a pattern, so that one test can be tried at a time."""
    if not (BUILD / "CMakeCache.txt").exists():
        subprocess.run(["cmake", "--preset", "coverage", "--log-level=WARNING"], cwd=ROOT, check=True)
    subprocess.run(["cmake", "--build", str(BUILD), "--parallel", str(os.cpu_count())], check=True)
    if not pattern:
        shutil.rmtree(PROFILES, ignore_errors=True)
    subprocess.run(
        ["ctest", "--test-dir", str(BUILD), "--output-on-failure", "-j", str(os.cpu_count()), "-R", pattern or "."],
        env={**os.environ, "LLVM_PROFILE_FILE": str(PROFILES / "%m.profraw")},
        check=False,
    )


def export_files() -> list[dict[str, Any]]:
    merged = str(BUILD / "merged.profdata")
    subprocess.run(["llvm-profdata", "merge", "-sparse", "-o", merged, *PROFILES.glob("*.profraw")], check=True)
    # llvm-cov refuses an archive in which any member has no functions, so the libraries are joined into one object.
    subprocess.run(["ld", "-r", "-o", "measured.o", "--whole-archive", *LIBRARIES], cwd=BUILD, check=True)
    exported = subprocess.run(
        ["llvm-cov", "export", "-skip-functions", "-instr-profile", merged, "measured.o"],
        cwd=BUILD,
        stdout=subprocess.PIPE,
        check=True,
    )
    files: list[dict[str, Any]] = json.loads(exported.stdout)["data"][0]["files"]
    return files


def count_branches(file: dict[str, Any]) -> dict[Branch, int]:
    """A function in a header counts once, however many files compile it. A macro counts wherever it is used."""
    found = [(branch[0], branch[1], 0, branch) for branch in file["branches"]]
    for expansion in file["expansions"]:
        line, column = expansion["source_region"][:2]
        found += [(line, column, i + 1, branch) for i, branch in enumerate(expansion["branches"])]
    counts: dict[Branch, int] = defaultdict(int)
    for line, column, number, branch in found:
        counts[line, column, number, True] += branch[4]
        counts[line, column, number, False] += branch[5]
    return counts


def groups_of(name: str) -> list[str]:
    folder = name.split("/")[1]
    if folder in CORE:
        return [str(Path(name).parent), "libsinew"]
    return [str(Path(name).parent), "the writers" if any(part in name for part in WRITERS) else "the readers"]


def print_missed(name: str, counts: dict[Branch, int]) -> None:
    missed: dict[int, list[str]] = defaultdict(list)
    for (line, column, _, outcome), count in sorted(counts.items()):
        if count == 0:
            missed[line].append(f"{column}{'T' if outcome else 'F'}")
    text = (ROOT / name).read_text(encoding="utf-8").splitlines()
    print(f"{name}: {sum(map(len, missed.values()))} of {len(counts)} never taken")
    for line, branches in missed.items():
        print(f"{line:5} [{' '.join(branches)}] {text[line - 1].strip()}")


def report(prefixes: list[str]) -> None:
    taken: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for file in export_files():
        name = Path(os.path.relpath(BUILD / file["filename"], ROOT)).as_posix()
        if not name.startswith(tuple(prefixes or ["src/"])):
            continue
        counts = count_branches(file)
        for group in groups_of(name):
            taken[group] += sum(count > 0 for count in counts.values())
            total[group] += len(counts)
        if prefixes and 0 in counts.values():
            print_missed(name, counts)
    for group in sorted(+total, key=lambda group: (not group.startswith("src/"), group)):
        print(f"{group:28} {taken[group]:6} of {total[group]:6}  {taken[group] / total[group]:6.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", help="list what these files or folders miss, as column and outcome")
    parser.add_argument("--tests", default="", metavar="REGEX", help="run only these, and add to the last counts")
    parser.add_argument("--no-run", action="store_true", help="report the last counts")
    arguments = parser.parse_args()
    if not arguments.no_run:
        run_tests(arguments.tests)
    report(arguments.paths)


if __name__ == "__main__":
    main()
