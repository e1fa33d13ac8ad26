"""This box's card data, state and commands, each extending the record's."""
