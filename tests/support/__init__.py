"""Test phones and servers. Benchmarks, scripts and child processes use them too."""

import companion.games.registry  # noqa: F401
