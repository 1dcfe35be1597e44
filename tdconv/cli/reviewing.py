"""What `lint`, `diff` and `review` share: their options, and how those meet the configuration."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click
from msgspec.structs import replace

from tdconv.cli.options import define_option, include_option, mlir_option
from tdconv.project.config import Config, load_config

if TYPE_CHECKING:
    from tdconv.review.lint.settings import Settings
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


def configured(options: dict[str, Any]) -> tuple[Config, Inputs]:
    """The configuration, in which each option that was given replaces the setting of its name."""
    from tdconv.review.workspace import Inputs

    given = {
        k: options[k] for k in ("mlir", "include_dirs", "defines", "counterparts") if options[k]
    }
    config = replace(load_config(options["config"]), **given)
    names = options["names"] or (*config.dialects, *config.files)
    return config, Inputs(names, config.include_dirs, config.defines, config.counterparts)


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
