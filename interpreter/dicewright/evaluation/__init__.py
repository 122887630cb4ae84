"""The readings of a checked tree: rolling it, solving it for exact odds (odds/), and sampling it quickly (jit/)."""
