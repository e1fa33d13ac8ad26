"""The 87-card 风声再临 in the app."""
