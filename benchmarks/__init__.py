"""Every speed figure in docs/performance.md, each beside its baseline."""
