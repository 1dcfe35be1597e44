"""What `lint`, `diff` and `review` share: their options, and how those meet the configuration."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, TypeVar

import click
from msgspec.structs import replace

from tdconv.cli.options import define_option, include_option, mlir_option
from tdconv.project.config import Config, load_config

if TYPE_CHECKING:
    from tdconv.review.lint.settings import Settings
    from tdconv.review.sides import OwnSettings, Sides
    from tdconv.review.workspace import Inputs

_Command = TypeVar("_Command", bound=Callable[..., None])

FORMATS = ("text", "json", "markdown")
FORMATS_OF_FINDINGS = (*FORMATS, "sarif", "github")


def _all_of(*options: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    def decorate(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def common_options(formats: Sequence[str], default: str = "text") -> Callable[[_Command], _Command]:
    return _all_of(
        click.argument("names", nargs=-1, metavar="[DIALECT|FILE.td]..."),
        click.option("--format", type=click.Choice(formats), default=default, show_default=True),
        click.option("-o", "--output", metavar="FILE", help="Write to FILE instead of stdout."),
        definition_options,
    )


definition_options = _all_of(
    mlir_option,
    include_option,
    define_option,
    click.option(
        "--counterparts",
        multiple=True,
        metavar="MODULE|FILE.py",
        help="Your own counterparts of C++ syntax. May be repeated.",
    ),
    click.option("--config", metavar="FILE", help="Read settings from FILE, not the nearest."),
)

rule_options = _all_of(
    click.option("--select", multiple=True, metavar="RULE", help="Run only these rules or groups."),
    click.option("--ignore", multiple=True, metavar="RULE", help="Skip these rules or groups."),
    click.option(
        "--fail-on",
        type=click.Choice(["error", "warning", "advice"]),
        help="The mildest severity that makes the exit status 1. Default: error.",
    ),
)


trust_option = click.option(
    "--trust",
    metavar="REV",
    help="Run only the Python and the programs that this git revision already had.",
)
run_changed_option = click.option(
    "--run-changed", is_flag=True, help="Also run the Python and programs that the change brings."
)


def load_trusted(path: str | None, revision: str | None) -> Config:
    """The settings, less what would run code that is newer than `revision`, if there is one."""
    config = load_config(path)
    if revision is None:
        return config
    from tdconv.review.trust import settings_at, trusted

    return trusted(config, settings_at(revision, config, path), revision)


def configured(options: dict[str, Any], trust: str | None = None) -> tuple[Config, Inputs]:
    """The configuration, in which each option that was given replaces the setting of its name."""
    return _with_options(load_trusted(options["config"], trust), options)


def _with_options(config: Config, options: dict[str, Any]) -> tuple[Config, Inputs]:
    from tdconv.review.workspace import Inputs

    given = {
        k: options[k] for k in ("mlir", "include_dirs", "defines", "counterparts") if options[k]
    }
    config = replace(config, **given)
    names = options["names"] or (*config.dialects, *config.files)
    return config, Inputs(names, config.include_dirs, config.defines, config.counterparts)


def sides_for(
    config: Config, inputs: Inputs, options: dict[str, Any], trust: str | None = None
) -> AbstractContextManager[Sides]:
    """Each git revision among the sides gets its own settings, if it has a file of them."""
    from tdconv.review.sides import open_sides
    from tdconv.review.trust import settings_at, trusted

    def own_settings(revision: str) -> OwnSettings | None:
        found = settings_at(revision, config, options["config"])
        if found.path is None:
            return None
        if trust not in (None, revision):
            found = replace(found, counterparts=())  # Both sides run the same ones.
            found = trusted(found, settings_at(trust or "", config, options["config"]), trust or "")
        own, its_inputs = _with_options(found, options)
        return its_inputs, own.mlir

    return open_sides(inputs, config.mlir, config.llvm_repository, own_settings)


def lint_settings(config: Config, options: dict[str, Any]) -> Settings:
    from tdconv.review.lint.settings import read_settings

    settings = read_settings(config)
    select, ignore = (
        tuple(name.strip() for each in options[key] for name in each.split(","))
        for key in ("select", "ignore")
    )
    settings = replace(
        settings,
        select=select or settings.select,
        ignore=ignore + (() if select else settings.ignore),
        fail_on=options["fail_on"] or settings.fail_on,
    )
    settings.rules()  # An unknown name fails before any long work.
    return settings
