"""The referee: windows, the stack, and intel on its way."""
