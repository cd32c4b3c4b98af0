"""The files that a build keeps from one run to the next, written so that a kill damages none."""
