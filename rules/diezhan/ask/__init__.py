"""What-ifs at a table of this box, from public facts alone."""
