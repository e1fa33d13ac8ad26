"""The screens that every box of 风声 shares. They show the record's view and decide no rule."""
