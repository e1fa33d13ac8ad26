"""Whether a screen can be read: a model of Flutter's layout, and a way to every screen."""
