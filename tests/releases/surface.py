"""Listing all that the installed Pitbook offers: `python -m tests.releases.surface > FILE`.

Each part is a sorted list of lines, so that what a later release has lost is a difference of sets.
"""

import ast
import inspect
import json
import os
import re
from importlib import import_module
from pathlib import Path

import click
import django

PACKAGES = ("audit", "casino", "tables")


def sources():
    """Each module's name and syntax."""
    for package in PACKAGES:
        folder = Path(import_module(package).__file__).parent
        for path in sorted(folder.rglob("*.py")):
            parts = path.relative_to(folder.parent).with_suffix("").parts
            if not {"migrations", "__main__"} & set(parts):
                yield ".".join(parts).removesuffix(".__init__"), ast.parse(path.read_bytes())


def import_everything():
    import_module("casino.urls")  # the floor's routes first, for the converters that they register
    for module, _ in sources():
        import_module(module)


def _defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = (part for target in targets for part in ast.walk(target))
            yield from ((part.id, None) for part in names if isinstance(part, ast.Name))


def parameters(value):
    """As in Python, but with `=` for any default. None for what has no signature."""
    try:
        found = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return None
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return [
        ("/" * (p.kind is p.KEYWORD_ONLY) + stars.get(p.kind, "") + p.name)
        + "=" * (p.default is not p.empty)
        for p in found
    ]


def _names(owner, path, body):
    for name, node in _defined(body):
        if name.startswith("_") or not hasattr(owner, name):
            continue
        value = getattr(owner, name)
        taken = parameters(value) if node else None
        yield f"{path}{name}" + ("" if taken is None else f"({', '.join(taken)})")
        if isinstance(node, ast.ClassDef):
            yield from _names(value, f"{path}{name}.", node.body)


def python_names():
    import_everything()
    for module, syntax in sources():
        yield f"{module}:"
        yield from _names(import_module(module), f"{module}:", syntax.body)


def refusal_codes():
    for _, syntax in sources():
        for node in ast.walk(syntax):
            called = getattr(getattr(node, "func", None), "id", None)
            place = {"Refusal": 0, "Problem": 1}.get(called)
            if place is not None and isinstance(code := node.args[place], ast.Constant):
                yield code.value


def settings():
    for _, syntax in sources():
        for node in ast.walk(syntax):
            text = node.value if isinstance(node, ast.Constant) else None
            if isinstance(text, str) and re.fullmatch(r"PITBOOK_[A-Z_]+|[A-Z_]+_URL", text):
                yield text


def routes(patterns=None, prefix="/"):
    from django.urls import get_resolver

    for each in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + str(each.pattern)
        yield from routes(each.url_patterns, path) if hasattr(each, "url_patterns") else [path]


def _fields(schema, components, path):
    if "$ref" in schema:
        schema = components[schema["$ref"].rpartition("/")[2]]
    for name, inner in schema.get("properties", {}).items():
        yield f"{path}.{name}"
        yield from _fields(inner, components, f"{path}.{name}")
    yield from (f"{path}={value}" for value in schema.get("enum", ()))
    for inner in (*schema.get("allOf", ()), *schema.get("oneOf", ()), schema.get("items")):
        if inner:
            yield from _fields(inner, components, path)


def api_fields():
    """An answer's fields stand once, under the name of its schema, since many routes share one."""
    from drf_spectacular.generators import SchemaGenerator

    document = SchemaGenerator().get_schema(public=True)
    components = document["components"]["schemas"]
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            for each in operation.get("parameters", ()):
                yield f"{route} {each['in']} {each['name']}"
                yield from _fields(each["schema"], components, f"{route} {each['name']}")
            for media in operation.get("requestBody", {}).get("content", {}).values():
                yield from _fields(media["schema"], components, f"{route} body")
            for status, response in operation["responses"].items():
                for media, content in response.get("content", {}).items():
                    name = content["schema"].get("$ref", media).rpartition("/")[2]
                    yield f"{route} {status} {name}"
                    yield from _fields(content["schema"], components, name)


def commands(command=None, path="pitbook"):
    command = command or import_module("casino.cli").pitbook
    yield path
    for parameter in command.params:
        yield from (f"{path} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{path} {name}")


def tasks():
    from casino.jobs import app

    app.loader.import_default_modules()
    return (name for name in app.tasks if not name.startswith("celery."))


PARTS = {
    part.__name__: part
    for part in (routes, api_fields, refusal_codes, commands, settings, tasks, python_names)
}

if __name__ == "__main__":
    os.environ.update(DJANGO_SETTINGS_MODULE="casino.settings", CELERY_BROKER_URL="memory://")
    django.setup()
    print(json.dumps({name: sorted(set(part())) for name, part in PARTS.items()}, indent=0))
