"""The data that the app starts from, as TOML."""
