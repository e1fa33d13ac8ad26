"""The 87-card 风声再临: windows, a stack, and characters with two faces."""
