"""What keeps the source easy to find one's way in. import-linter holds the layers."""

import ast
import re
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[2]


@cache
def modules():
    files = [file for package in ("bot", "rules") for file in (ROOT / package).rglob("*.py")]
    return {
        ".".join(file.relative_to(ROOT).with_suffix("").parts): ast.parse(file.read_bytes()) for file in files
    }


def test_no_modules_import_each_other_even_lazily_or_for_types():
    imports = {
        name: {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
        for name, tree in modules().items()
    }
    assert set(TopologicalSorter(imports).static_order()) >= set(modules())


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name for tree in modules().values() for node in tree.body if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


def test_a_screen_is_a_plain_function_of_facts():
    functions = [
        node
        for tree in modules().values()
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        and node.returns
        and ast.unparse(node.returns) == "Screen"
    ]
    assert len(functions) > 20
    for function in functions:
        assert isinstance(function, ast.FunctionDef), function.name
        assert not re.search("Reply|Services|discord", ast.unparse(function.args)), function.name
