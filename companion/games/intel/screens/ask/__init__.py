"""Ask: tap in a pile-up and see the ruling."""
