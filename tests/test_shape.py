"""No module uses another's private names. `lint-imports` checks the layers and the cycles."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]


def is_private(name):
    return name.startswith("_") and not name.endswith("_")  # such as IPython's _repr_html_


def defined(tree):
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.Name(id=name, ctx=ast.Store()) | ast.Attribute(attr=name, ctx=ast.Store()):
                yield name


def used(tree):
    """Names taken from elsewhere. A subclass may use what it inherits."""
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom(names=names):
                yield from (alias.name for alias in names)
            case ast.Attribute(value, name) if ast.unparse(value) not in ("self", "cls", "super()"):
                yield name


def trespasses(sources):
    trees = {module: ast.parse(source) for module, source in sources.items()}
    own = {module: set(filter(is_private, defined(tree))) for module, tree in trees.items()}
    ours = set().union(*own.values())
    found = {(module, name) for module, tree in trees.items() for name in used(tree)}
    return sorted(f"{module}: {name}" for module, name in found if name in ours - own[module])


def test_no_module_uses_anothers_private_names():
    paths = [*ROOT.glob("solitaire_lab/**/*.py"), *ROOT.glob("studies/*.py")]
    assert not trespasses({path.relative_to(ROOT): path.read_text("utf-8") for path in paths})


def test_the_check_sees_a_trespass():
    sources = {"a": "_x = 1\ndef _f(): pass", "b": "from a import _x\na._f()\nnumba._y"}
    assert trespasses(sources) == ["b: _f", "b: _x"]
