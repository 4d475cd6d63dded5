"""A name in the source means one thing, and a module's private names are its own."""

import ast
from collections import defaultdict

from tests.tools import ROOT

MODULES = {
    path.relative_to(ROOT).as_posix(): list(ast.walk(ast.parse(path.read_bytes())))
    for path in sorted((ROOT / "src").rglob("*.py"))
}
# A named tuple's methods, and the hook by which a notebook draws a thing.
NOT_PRIVATE = {"_asdict", "_fields", "_replace", "_make", "_field_defaults", "_repr_svg_"}


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in NOT_PRIVATE


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for path, nodes in MODULES.items():
        for node in nodes:
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(path)
    assert {name: paths for name, paths in homes.items() if paths[1:]} == {}


def test_no_module_uses_the_private_names_of_another():
    uses = []
    for path, nodes in MODULES.items():
        attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
        own = {getattr(node, "name", None) for node in nodes if not isinstance(node, ast.alias)}
        own |= {node.id for node in nodes if isinstance(node, ast.Name)}
        own |= {node.attr for node in attributes if ast.unparse(node.value) in ("self", "super()")}
        names = [node.name for node in nodes if isinstance(node, ast.alias)]
        names += [node.attr for node in attributes if node.attr not in own]
        uses += [f"{path}: {name}" for name in names if is_private(name)]
    assert uses == []
