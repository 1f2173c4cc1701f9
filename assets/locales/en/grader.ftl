fault-cancelled = Stopped before it finished.
fault-timeout =
    Your code was still running after { $seconds ->
        [1] 1 second
       *[other] { $seconds } seconds
    }, so it was stopped.
fault-total-timeout =
    The { $seconds ->
        [1] 1 second
       *[other] { $seconds } seconds
    } for the whole check ran out before this test could finish.
fault-memory = Your code needed more than the { $megabytes } MB of memory that it may use.
fault-disk-full = Your code wrote more than the { $megabytes } MB that it may keep in files.
fault-exit = Your code ended the program before it had finished ({ $summary }).
fault-crash = Your code made Python itself crash.
fault-code-too-large = Your code is over { $megabytes } MB, which is too large to run.
output-truncated = [Output truncated: there was too much to show.]

# $note is the author's own message with a line end, or nothing.
assert-unequal = { $note }`{ $call }` gave `{ $actual }`, but `{ $expected }` was expected.
assert-compared = { $note }`{ $source }` is false: the left side was `{ $left }` and the right side `{ $right }`.
assert-false = `{ $source }` is false.

suite-learner-skip = Your code skipped this test, which counts as failing it.
suite-case-missing = With your code, this test did not run.
