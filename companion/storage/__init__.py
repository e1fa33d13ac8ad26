"""The SQLite file, and the roster that is kept in it for each table."""
