"""The HTTP side: door page, guards and static files."""
