"""The private notebook. Its colours and layout are the same whatever its owner is or suspects."""
