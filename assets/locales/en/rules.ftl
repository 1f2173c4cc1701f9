# Comparisons, constraints and the learner's own tests.

result-wrong = `{ $call }` returned `{ $actual }`, but it should return `{ $expected }`.
result-wrong-part = In what `{ $call }` returned, `{ $path }` is `{ $actual }`, but it should be `{ $expected }`.
result-wrong-type = `{ $call }` returned a value of type `{ $actual }`, but it should be of type `{ $expected }`.

input-exhausted =
    { $count ->
        [0] This test supplies no input, but your program asked for a line.
        [1] This test supplies 1 line of input, but your program asked for another.
       *[other] This test supplies { $count } lines of input, but your program asked for another.
    }
output-flood = Your program printed far more than this test can take.
output-empty = Your program printed nothing.
output-wrong-line = Line { $line } of the output is `{ $actual }`, but it should be `{ $expected }`.
output-too-short = The output ends too early. Line { $line } should be `{ $expected }`.
output-too-long = The output goes on too long. It should end before line { $line }, `{ $actual }`.
output-lacks-text = The output should contain `{ $expected }`.
output-unlike-pattern = The output should fit the pattern `{ $expected }`.

# What a constraint counts, as a plural or a mass noun.
constraint-target =
    { $target ->
        [loop] loops
        [function] function definitions
        [class] classes
        [library] imports
        [comprehension] comprehensions
        [recursion] recursive functions
        [docstring] docstrings
       *[other] { $code }
    }
constraint-max = Use of { constraint-target }: at most { $count }.
constraint-min = Use of { constraint-target }: at least { $count }.
constraint-required = Use { constraint-target } at least once.
constraint-required-each = Use { $code }.
constraint-forbidden = Do not use { constraint-target }.
constraint-define = Define { $code }.
constraint-docstrings = Give every function and class a docstring.
constraint-docstrings-on = Write a docstring for { $code }.
constraint-only-libraries = Import nothing but { $code }.
constraint-no-libraries = Do not import any library.
constraint-only-builtins = Use no built-in functions but { $code }.
constraint-no-builtins = Do not use any built-in function.
constraint-syntax-error = This rule cannot be checked until the syntax error is mended.
constraint-too-deep = This rule cannot be checked, because an expression is too long or too deeply nested. Split it up.

learner-tests-unassessed = Your tests could not be assessed, because your file has an error outside them.
learner-tests-reject-right = Your assert on line { $line } rejects a correct function. Mend it to earn the marks for catching bugs.
learner-tests-no-call = This assert does not call `{ $function }`, so it is not counted.
learner-tests-no-arguments = This assert is never reached, or its arguments cannot be worked out, so it is not counted.
learner-tests-invalid = `{ $function }` is not meant for these arguments, so this assert is not counted.
learner-tests-too-many = Only the first { $count } calls in asserts are counted.
