"""The tables in play, each with one writer. Nothing here knows one game from another."""
