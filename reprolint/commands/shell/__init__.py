"""A POSIX shell that runs nothing. `scripts.py` starts one, and `flow.py` walks its script."""
