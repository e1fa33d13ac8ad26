"""Written cases, for `companion judge` and the lookup's examples."""
