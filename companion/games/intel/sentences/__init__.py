"""An argument as a table says it, read into a question for the referee."""
