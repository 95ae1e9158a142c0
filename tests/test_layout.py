"""The rules of the house that import-linter cannot state. docs/contributing.md has the map."""

import ast
from collections import Counter, defaultdict

import grimp
import networkx

from tests.support.data import ROOT

FLOORS = "models", "drawing", "games", "live", "offline", "launch"
MOST_LOOSE_FILES = 13


def files(*folders):
    found = (path for folder in folders for path in (ROOT / folder).rglob("*") if path.is_file())
    return [path for path in found if "__pycache__" not in path.parts]


def test_no_folder_is_crowded():
    counted = files(*FLOORS, "tests", "benchmarks", "docs", "examples")
    loose = Counter(path.parent for path in counted if path.stem != "__init__" and path.name != "py.typed")
    assert {folder: count for folder, count in loose.items() if count > MOST_LOOSE_FILES} == {}


def test_a_name_is_given_to_one_class():
    homes = defaultdict(list)
    for path in files(*FLOORS):
        for node in ast.parse(path.read_bytes()).body if path.suffix == ".py" else ():
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(str(path.relative_to(ROOT)))
    assert "Recognizer" in homes
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph(*(f"playtell.{floor}" for floor in FLOORS), cache_dir=None)
    imports = networkx.DiGraph({module: graph.find_modules_directly_imported_by(module) for module in graph.modules})
    assert imports.has_edge("playtell.live.session", "playtell.live.recognizer")
    assert [circle for circle in networkx.strongly_connected_components(imports) if len(circle) > 1] == []
