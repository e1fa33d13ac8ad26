"""神灵战歌 in the app."""
