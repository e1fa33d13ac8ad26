"""Who sent what to whom, drawn from the public deliveries alone."""
