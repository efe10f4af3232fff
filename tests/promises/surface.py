"""All that programs may rely on, a line each. Run this file to add what is new to surface.txt; it removes nothing."""

import inspect
import typing
from pathlib import Path

import click
import msgspec

import oxgang
from oxgang.cli import oxgang as command_line
from oxgang.web.app import routes
from oxgang.web.library import Library

PINNED = Path(__file__).with_name("surface.txt")


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


def surface():
    lines = {line for name in oxgang.__all__ for line in _python(name, getattr(oxgang, name))}
    return lines | set(_commands("oxgang", command_line)) | set(_routes())


def _python(name, value):
    yield f"python {name}"
    if inspect.ismodule(value):
        for inner in value.__all__:
            yield from _python(f"{name}.{inner}", getattr(value, inner))
    elif inspect.isclass(value) and issubclass(value, msgspec.Struct):
        yield from _arguments(name, value)
    elif inspect.isclass(value):
        for inner in dir(value):
            if not inner.startswith("_") and not hasattr(Exception, inner):
                yield from _python(f"{name}.{inner}", getattr(value, inner))
    elif callable(value):
        yield from _arguments(name, value)


def _arguments(name, function):
    for index, one in enumerate(inspect.signature(function).parameters.values()):
        if one.kind is one.VAR_KEYWORD:
            (options,) = typing.get_args(one.annotation)
            yield from (f"python {name}({key}=)" for key in options.__annotations__)
        elif one.name != "self":
            place = "" if one.kind is one.KEYWORD_ONLY else f" at {index}"
            yield f"python {name}({one.name}{'' if one.default is one.empty else '='}){place}"


def _commands(name, command):
    yield f"command {name}"
    arguments = [one for one in command.params if isinstance(one, click.Argument)]
    for index, one in enumerate(arguments):
        yield f"command {name} argument {index}{' required' * one.required}{' repeated' * (one.nargs < 0)}"
    for one in command.params:
        if isinstance(one, click.Option):
            yield from (
                f"command {name} {flag}{' VALUE' * (not one.is_flag)}" for flag in one.opts + one.secondary_opts
            )
    if isinstance(command, click.Group):
        context = click.Context(command)
        for inner in command.list_commands(context):
            yield from _commands(f"{name} {inner}", command.get_command(context, inner))


def _routes():
    document = routes(Library(None)).openapi_schema.to_schema()
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            route = f"route {method.upper()} {path}"
            yield route
            for one in operation.get("parameters", ()):
                if one["in"] == "query":
                    yield f"{route} ?{one['name']}{' required' * one['required']}"
    for schema in document["components"]["schemas"].values():
        yield from (f"json {schema['title']}.{key}" for key in schema.get("properties", ()))


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | surface())), encoding="utf-8")
