"""Ask: say or tap in an argument and see the ruling, on the page that also looks rules up."""
