# Plain sentences that name a mistake.
explain-timeout = The code ran for too long. Look for a loop that never ends.
explain-memory = The code used too much memory. Look for a list or a text that keeps growing.
