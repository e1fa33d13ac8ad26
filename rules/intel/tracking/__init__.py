"""Keeping the public record of a game: the deal, turns, intel, deaths and claims."""
