"""The pages of the manual, and their blocks of code."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
}
BLOCK = re.compile(
    r"(?:Save\sthis\sas\s`(?P<file>\S+)`:\n\n)?"
    r"```(?P<language>\w*)\n(?P<code>.*?)```\n"
    r"(?:\n```text\n(?P<output>.*?)```\n)?",
    re.DOTALL,
)


class Block(NamedTuple):
    """`file` is where the reader is told to save it, and `output` is a text block right below."""

    file: str
    language: str
    code: str
    output: str


def blocks(page):
    return [Block(**found.groupdict("")) for found in BLOCK.finditer(PAGES[page])]


def prose(page):
    return BLOCK.sub("", PAGES[page])
