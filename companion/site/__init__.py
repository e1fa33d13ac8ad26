"""Builds the static site, which runs `companion.solo` in a browser."""
