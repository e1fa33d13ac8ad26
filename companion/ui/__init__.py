"""The Flet app. A screen is a function of a `Ui`; everything that works round Flet is in session.py."""
