from companion.jobs import Job as Steps
from companion.jobs import finished, in_slices

__all__ = ["Steps", "finished", "in_slices"]
