"""The games as pure functions: no Flet, I/O, clock or randomness."""
