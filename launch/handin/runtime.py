"""A copy of this Python and of playtell's packages, which runs from any path on a machine that has neither."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import import_module, metadata
from pathlib import Path

from ...models.errors import PlaytellError

FOLDERS = ("models", "drawing", "games", "live", "offline", "launch")
UNUSED_PACKAGES = {"pyarrow"}
"""A coach reads no tables."""
UNUSED_FILES = (
    "__pycache__",
    "site-packages",
    "dist-packages",
    "config-*",
    "test",
    "tests",
    "_test*",
    "*tkinter*",
    "idlelib",
    "ensurepip",
    "lib2to3",
    "turtledemo",
)
PYTHON = "python3"

_REQUIREMENT = re.compile(r"[\w.-]+")
_LIBRARY = re.compile(r"^\t(\S+) => (/.+) \(0x", re.MULTILINE)
_ON_EVERY_MACHINE = re.compile(r"/(usr/)?lib[\w/-]*/lib(c|m|dl|pthread|rt|util|resolv|gcc_s|stdc\+\+)\.so")


def copy_python(runtime: Path) -> None:
    """Its `._pth` file makes it blind to the machine's own Python and to every PYTHON* variable."""
    standard = Path(sysconfig.get_path("stdlib"))
    home = runtime / "lib" / standard.name
    shutil.copytree(standard, home, ignore=shutil.ignore_patterns(*UNUSED_FILES), ignore_dangling_symlinks=True)
    shutil.copy(sys.executable, runtime / PYTHON)
    search = f"lib/{standard.name}\nlib/{standard.name}/lib-dynload\npackages\n"
    (runtime / f"{PYTHON}._pth").write_text(search)
    _copy_libraries([Path(sys.executable).resolve(), *(standard / "lib-dynload").glob("*.so")], runtime)


def copy_packages(runtime: Path) -> None:
    packages, playtell = runtime / "packages", metadata.distribution("playtell")
    for name in FOLDERS:
        source = Path(import_module(f"playtell.{name}").__path__[0])
        shutil.copytree(source, packages / "playtell" / name, ignore=shutil.ignore_patterns("__pycache__"))
    (about := packages / f"playtell-{playtell.version}.dist-info").mkdir()
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: playtell\nVersion: {playtell.version}\n")
    (about / "entry_points.txt").write_text(playtell.read_text("entry_points.txt") or "")
    extensions = []
    for distribution in _needed(playtell, {}).values():
        if distribution.files is None:
            raise PlaytellError(
                f"{distribution.name} does not list its files: install playtell in a virtual environment"
            )
        for file in distribution.files:
            if not {"..", "__pycache__"} & {*file.parts} and (source := Path(file.locate())).is_file():
                (packages / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(source, packages / file)
                extensions += [source] * (file.suffix == ".so")
    _copy_libraries(extensions, runtime)


def _needed(user: metadata.Distribution, found: dict[str, metadata.Distribution]) -> dict[str, metadata.Distribution]:
    """All that it requires, but for extras. What is not installed is for another platform."""
    for requirement in user.requires or ():
        name = _REQUIREMENT.findall(requirement)[0].lower()
        if "extra ==" not in requirement and name not in found.keys() | UNUSED_PACKAGES:
            for distribution in list(metadata.distributions(name=name))[:1]:
                found[name] = distribution
                _needed(distribution, found)
    return found


def _copy_libraries(programs: list[Path], runtime: Path) -> None:
    """The shared libraries that they load, but for those that came in a package, or that any Linux has."""
    programs = [path for path in programs if not any(map(path.match, UNUSED_FILES))]
    listing = subprocess.run(["ldd", *programs], capture_output=True, text=True, check=False).stdout
    for name, path in dict(_LIBRARY.findall(listing)).items():
        if not _ON_EVERY_MACHINE.match(path) and not any(runtime.glob(f"packages/*/{name}")):
            shutil.copy(path, runtime / "lib" / Path(name).name)
