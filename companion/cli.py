"""The `companion` command."""

import io
import sys

import typer

from companion.commands.backup import backup
from companion.commands.check import check
from companion.commands.judge import judge
from companion.commands.rule import rule
from companion.commands.serve import serve
from companion.commands.site import site

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True, help="A table companion for 风声再临 and 神灵战歌.")(serve)
for command in (serve, judge, rule, check, backup, site):
    app.command()(command)


def main() -> None:
    # Windows gives a redirected stream a code page that has no Chinese.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    app()
