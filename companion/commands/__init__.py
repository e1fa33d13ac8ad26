"""One module for each subcommand of `companion`."""

from companion.games import registry

__all__ = ["registry"]  # importing it hands the games to everything below
