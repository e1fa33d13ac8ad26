"""What every screen is made with. A screen is a function of a `Ui`; the shared ones are in the folders."""
