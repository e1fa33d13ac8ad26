"""Guide, with the picture of the stack and the pad of plays, which Ask uses too."""
