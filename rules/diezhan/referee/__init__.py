"""谍战篇 has no stack: each play resolves at once, and what matters is who is asked next."""
