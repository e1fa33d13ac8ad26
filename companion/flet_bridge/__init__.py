"""All the Python that depends on Flet's internals. limits.py lists what is replaced."""
