#!/usr/bin/env python3
"""Runs what was written against each release, and compares what it prints with what it printed then.

A release's folder has its programs and files, and transcript.txt: commands after "$ ", each with its output. Every C
program is built twice: with today's headers, and as it was then, from the declarations in interface.txt.

Usage: programs.py BUILD [--record RELEASE]
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from declarations import write_headers
from interface import HERE, ROOT, read_record

NUMBER = re.compile(r"(-?\d+(?:\.\d+)?)")


def is_alike(got: str, want: str) -> bool:
    """Numbers may move a little, since a later release may work them out better."""
    ours, theirs = NUMBER.split(got), NUMBER.split(want)
    return ours[::2] == theirs[::2] and all(
        abs(float(a) - float(b)) <= 0.01 + 0.01 * abs(float(b)) for a, b in zip(ours[1::2], theirs[1::2])
    )


def run_transcript(release: Path, build: Path, includes: Path, work: Path, only_programs: bool) -> list[list[str]]:
    """Each command, with what it printed then and now."""
    shutil.copytree(release, work)
    for source in work.glob("*.c"):
        flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", f"-I{includes}", f"-L{build}", f"-Wl,-rpath,{build}"]
        subprocess.run(["cc", source, *flags, "-lsinew-full", "-lm", "-o", source.with_suffix("")], check=True)
    results = []
    for entry in re.split(r"^\$ ", (release / "transcript.txt").read_text(encoding="utf-8"), flags=re.M)[1:]:
        command, want = entry.split("\n", 1)
        if command.startswith("./") or not only_programs:
            environment = {**os.environ, "PATH": f"{build}{os.pathsep}{os.environ['PATH']}"}
            done = subprocess.run(command, shell=True, cwd=work, env=environment, capture_output=True, text=True)
            if done.returncode != 0:
                sys.exit(f"{release.name}: {command} ended with {done.returncode}: {done.stdout}{done.stderr}")
            results.append([command, want, done.stdout])
    return results


def check(release: Path, build: Path, scratch: Path) -> None:
    version = tuple(map(int, release.name.split(".")))
    declared = [line for since, line in read_record() if since <= version and line.split()[0].endswith(".h")]
    write_headers(declared, scratch / "include" / "sinew")
    results = run_transcript(release, build, ROOT / "include", scratch / "source", only_programs=False)
    results += run_transcript(release, build, scratch / "include", scratch / "binary", only_programs=True)
    for command, want, got in results:
        if not is_alike(got, want):
            sys.exit(f"{release.name}: {command} printed\n{got}and used to print\n{want}")


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        if "--record" in sys.argv:
            release = HERE / sys.argv[-1]
            results = run_transcript(release, build, ROOT / "include", Path(scratch) / "work", only_programs=False)
            text = "".join(f"$ {command}\n{got}" for command, _, got in results)
            (release / "transcript.txt").write_text(text, encoding="utf-8")
            return
        for release in sorted(HERE.glob("[0-9]*.[0-9]*")):
            check(release, build, Path(scratch) / release.name)


if __name__ == "__main__":
    main()
