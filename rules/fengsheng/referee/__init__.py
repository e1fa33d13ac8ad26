"""The referee: who may play what, how the stack resolves, and where the intel travels."""
