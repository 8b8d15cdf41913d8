"""Describes the source of an installed Salt as JSON, without running any of it.

Usage: outline.py SITE_PACKAGES           a fingerprint of each file
       outline.py SITE_PACKAGES FILE...   the functions of those files

It is run by the release's own Python, which knows the release's syntax.
"""

from __future__ import annotations

import ast
import hashlib
import json
import sys
from pathlib import Path
from typing import Any

# These only say which version this is and where it was installed.
GENERATED = {"salt/_version.txt", "salt/_version.py", "salt/_syspaths.py"}


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def describe_files(site: Path) -> dict[str, object]:
    files = {}
    for path in site.glob("salt/**/*"):
        name = str(path.relative_to(site))
        if path.is_file() and "__pycache__" not in path.parts and name not in GENERATED:
            files[name] = fingerprint(path.read_bytes())
    environment = [str(sys.version_info[:2])]
    for package in sorted(site.glob("*.dist-info")):
        is_salt = package.name.startswith("salt-")
        environment.append((package / "entry_points.txt").read_text() if is_salt else package.name)
    return {"files": files, "environment": fingerprint("\n".join(environment).encode())}


def take_out_bodies(node: ast.AST, scope: str, functions: dict[str, Any]) -> None:
    """Moves each function's body from the tree into `functions`, the innermost first.

    A signature and its decorators stay behind too, since they act when the code around them runs.
    """
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ClassDef):
            take_out_bodies(child, f"{scope}{child.name}.", functions)
        elif isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef)):
            take_out_bodies(child, f"{scope}{child.name}.", functions)
            # Several may have one name, as a property and its setter do.
            function = functions.setdefault(scope + child.name, {"fingerprint": "", "lines": []})
            function["fingerprint"] = fingerprint((function["fingerprint"] + ast.dump(child)).encode())
            function["lines"].append(min([child.lineno, *(it.lineno for it in child.decorator_list)]))
            child.body = []
        else:
            take_out_bodies(child, scope, functions)


def outline(path: Path) -> dict[str, object]:
    source = path.read_bytes()
    functions: dict[str, Any] = {}
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        # Such a file fails as it is loaded, so all of it counts as code outside functions.
        return {"module_level": fingerprint(source), "functions": functions}
    take_out_bodies(tree, "", functions)
    return {"module_level": fingerprint(ast.dump(tree).encode()), "functions": functions}


site_packages, wanted = Path(sys.argv[1]), sys.argv[2:]
if wanted:
    json.dump({name: outline(site_packages / name) for name in wanted}, sys.stdout)
else:
    json.dump(describe_files(site_packages), sys.stdout)
