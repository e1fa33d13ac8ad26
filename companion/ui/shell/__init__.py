"""What stands round every screen: its session, its taps, the top bar and the menu."""
