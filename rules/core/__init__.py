"""What every game shares: values, seat order and the contract with the app."""
