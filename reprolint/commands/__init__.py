"""The command tracer: follows what a shell line runs, through scripts, make targets and containers."""
