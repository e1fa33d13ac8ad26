"""What the record's screens add for a box whose skills are played by hand."""
