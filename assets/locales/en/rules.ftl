# Comparisons, constraints and the learner's own tests.
