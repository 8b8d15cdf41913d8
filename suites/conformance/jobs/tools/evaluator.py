"""Runs each piece of Python that `py` sends, after /srv/prelude.py, so that Salt starts only once."""

import ast
import json
import textwrap
from pathlib import Path

prelude = {}
exec(Path("/srv/prelude.py").read_text(), prelude)
while True:
    code = Path("/tmp/request").read_text()
    try:
        *statements, last = ast.parse(textwrap.dedent(code)).body
        names = dict(prelude)
        exec(compile(ast.Module(statements, []), "check", "exec"), names)
        text = json.dumps(eval(compile(ast.Expression(last.value), "check", "eval"), names), default=repr)
    except Exception as error:
        text = json.dumps(f"raised {type(error).__name__}: {error}")
    Path("/tmp/reply").write_text(text + "\n")
