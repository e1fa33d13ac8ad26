"""Fonts, icons and the plain web pages."""
