fault-cancelled = Stopped before it finished.
