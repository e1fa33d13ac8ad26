"""神灵战歌: turns, energy and 费. The cards stay on the table, and nothing is secret."""
