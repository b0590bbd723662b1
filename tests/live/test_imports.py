"""Imports go one way, between the crate's parts and between the files of each part but the
puzzles' own."""

import graphlib
import re

import pytest
from conftest import ROOT

SOURCE = ROOT / "src"
FILES = {
    tuple(part for part in path.relative_to(SOURCE).with_suffix("").parts if part != "mod"): path
    for path in SOURCE.rglob("*.rs")
}


def paths_in(tree):
    """`a::{b, c::{d}}` is a::b and a::c::d."""
    innermost = r"([\w:]*)\{([^{}]*)\}"
    while "{" in tree:
        tree = re.sub(innermost, lambda m: ",".join(m[1] + p for p in m[2].split(",") if p), tree)
    return [path.split("::") for path in tree.split(",")]


def imports(module):
    """The files that a module's `use` lines and `mod` lines name."""
    text = FILES[module].read_text().split("#[cfg(test)]")[0]
    yield from ((*module, name) for name in re.findall(r"^(?:pub )?mod (\w+);", text, re.MULTILINE))
    for tree in re.findall(r"\buse ((?:crate|super)::[^;]+);", text):
        for first, *rest in paths_in(re.sub(r" as \w+|\s", "", tree)):
            path = (*(() if first == "crate" else module[:-1]), *rest)
            yield next((path[:n] for n in range(len(path), 0, -1) if path[:n] in FILES), ("lib",))


def test_between_parts():
    graph = {}
    for module in FILES:
        graph.setdefault(module[0], set()).update({other[0] for other in imports(module)})
    graphlib.TopologicalSorter({part: used - {part} for part, used in graph.items()}).prepare()
    assert graph["api"] == {"api", "domain", "limits"}


@pytest.mark.parametrize("part", ["api", "cli", "config", "engine", "server"])
def test_within(part):
    graph = {module: set(imports(module)) - {module} for module in FILES if module[0] == part}
    assert len(graph) > 2
    graphlib.TopologicalSorter(graph).prepare()
