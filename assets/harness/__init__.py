"""Runs learner code inside the sandbox and reports what it saw. It decides nothing."""
