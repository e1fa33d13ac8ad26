"""The app: command line, web server, tables, screens and lookup. It decides no rule."""
