"""Tables: who sits where, the game in play, and their storage. Nothing here knows one game from another."""
