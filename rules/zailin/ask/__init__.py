"""Ask: what-ifs, judged by this box's rules."""
