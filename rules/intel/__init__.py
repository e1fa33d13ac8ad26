"""The record that every box of 风声 keeps. A box subclasses its models, its `StepBuilder` and its game."""
