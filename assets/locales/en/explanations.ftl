# Plain sentences that name a mistake. Backticks mark code.

## Characters that look right

explain-curly-quotes = This line has curly quotes, as tablets and word processors type them. Python needs straight ones: `"` or `'`.
explain-long-dash = This line has a dash that only looks like a minus sign. Python needs `-`.
explain-invisible-character = This line has an invisible character, such as a non-breaking space. They often come with pasted text.
explain-mixed-tabs = Some lines are indented with tabs and others with spaces. Use spaces for all of them.

## Syntax

explain-unclosed-string = A text on this line has no closing quote. It must end with the same kind of quote that it starts with.
explain-unclosed-bracket = A `{ $bracket }` on this line is never closed.
explain-stray-bracket = A `{ $bracket }` on this line has no opening bracket of the same kind.
explain-missing-indent = Line { $line } ends with a colon, so at least one indented line must follow it.
explain-uneven-indent = This line's indentation does not fit the lines above it. Lines of one block must start in the same column.
explain-foreign-spelling = In Python, write `{ $meant }` in place of `{ $written }`.
explain-else-with-condition = `else` takes no condition. Use `elif` to test another one.
explain-missing-colon = This line starts a block, so it must end with a colon (`:`).
explain-stray-else = This `else` has no `if` to belong to. It must line up with its `if`, and everything between them must be indented.
explain-assignment-as-condition = A single `=` stores a value. To compare two values, use `==`.
explain-assignment-backwards = `=` stores the value on its right in the name on its left, and the left side here is not a name.
explain-keyword-as-name = `{ $name }` is one of Python's own words, so a variable cannot have that name.
explain-misspelt-keyword = A word on this line looks misspelt. Did you mean `{ $meant }`?
explain-print-without-parentheses = `print` needs parentheses, as in `print("hello")`.
explain-missing-comma = Two things stand side by side here with nothing between them. A comma, an operator or a pair of quotes is probably missing.
explain-return-outside-function = `return` works only inside a function. Indent it so that it belongs to the `def` above.
explain-jump-outside-loop = `{ $keyword }` works only inside a `for` or `while` loop. Check its indentation.
explain-digit-before-name = A number runs straight into a letter here. A name cannot start with a digit, and multiplying needs `*`, as in `2 * x`.

## Names

explain-wanted-name-nested = The tests use `{ $name }`, but it is defined inside `{ $parent }`. Its `def` must start at the left edge.
explain-wanted-name-misspelt = The tests use `{ $name }`, but line { $line } defines `{ $written }`. The name must match exactly, capital letters included.
explain-wanted-name-missing = The tests use `{ $name }`, but your code does not define it.
explain-missing-import = `{ $name }` has not been imported. Put `import { $name }` at the top.
explain-missing-self = `{ $name }` belongs to the object, so write `self.{ $name }`.
explain-defined-later = `{ $name }` is used before line { $line } defines it. Python runs from top to bottom.
explain-misspelt-name = Nothing here is named `{ $name }`. Did you mean `{ $meant }`?
explain-method-as-function = There is no function `{ $name }`. It is a method, which follows a value and a dot: `value.{ $name }(…)`.
explain-local-to-another-function = `{ $name }` has no value here. The `{ $name }` in `{ $function }` exists only inside that function.
explain-not-a-parameter = Nothing here is named `{ $name }`. `{ $function }` receives `{ $parameters }`; any other name must be defined before it is used.
explain-undefined-name = Nothing here is named `{ $name }`. Give it a value first, or put it in quotes if it is meant as text.
explain-loop-never-ran = `{ $name }` gets its value from the loop on line { $line }, which did not run even once. What should happen when `{ $over }` is empty?
explain-global-assigned-locally = This function assigns to `{ $name }`, so it has its own `{ $name }`, which has no value yet. To use the one outside, pass it in or write `global { $name }`.
explain-assignment-skipped = `{ $name }` has no value yet, because line { $line }, which sets it, did not run this time. Give it a value before the loop or the `if`.
explain-no-starting-value = `{ $name }` is used here before it has a value. Give it a starting value first.
explain-unknown-module = There is no module `{ $name }` in this exercise. Check its spelling.

## Calls

explain-in-place-method = `.{ $method }()` on line { $line } changes the value that it is called on, and gives back `None`. Call it on a line of its own, and do not use its result.
explain-none-as-value = A value used here is `None`. That is what a function gives back when it ends without `return`.
explain-brackets-for-call = Square brackets follow a function here. To call it, use round ones, as in `len(items)`.
explain-method-not-called = Line { $line } stores the method `{ $method }` itself. To call it, add parentheses: `{ $method }()`.
explain-function-not-called = A function is used as if it were its result. To call it, put parentheses after its name.
explain-shadowed-function = Line { $line } makes `{ $name }` a variable, which hides Python's function `{ $name }`. Give the variable another name.
explain-parentheses-for-index = Round brackets call a function, but this value is a `{ $kind }`. To get an item, use square ones, as in `items[0]`.
explain-not-a-function = Round brackets call a function, but the value before them has the type `{ $kind }`. Is an operator such as `*` missing?
explain-method-without-self = The method `{ $function }` needs `self` as its first parameter.
explain-too-many-arguments = `{ $function }` was called with more arguments ({ $given }) than its `def` has parameters ({ $takes }).
explain-missing-arguments = `{ $function }` was called without a value for `{ $names }`. Compare the call with its `def`.

## Items, keys and attributes

explain-index-is-length = Positions start at 0, so `{ $sequence }[len({ $sequence })]` is one past the end. The last item is `{ $sequence }[-1]`.
explain-index-into-empty = `{ $sequence }` is empty here, so there is no `{ $sequence }[{ $index }]`. Deal with the empty case first.
explain-index-into-shrunk = The index is past the end. Line { $line } makes `{ $sequence }` shorter while the loop goes on counting; build a new list instead.
explain-index-looks-ahead = The index is past the end. `{ $sequence }[{ $index }]` looks one place ahead, and nothing comes after the last item.
explain-index-past-end = `{ $sequence }` has no item at this position. Positions go from 0 to `len({ $sequence }) - 1`.
explain-empty-collection = `{ $function }()` needs at least one item, and there is none. Deal with the empty case first.
explain-index-out-of-range = This line asks for a position that does not exist. Positions go from 0 to the length minus 1.
explain-index-not-whole = A position in square brackets must be a whole number, and this one has the type `{ $kind }`. Note that `for x in items` gives the items, not their positions.
explain-missing-key = The dictionary has no key `{ $key }`. Check with `in` first, or use `.get()`.
explain-missing-item = `.{ $method }()` did not find the value. Check with `in` first.
explain-missing-file = There is no file `{ $path }`. Check its name and folder.
explain-list-method-on-tuple = This value is a tuple, and `.{ $method }()` is for lists. `list(…)` makes a list from it.
explain-misspelt-attribute = `{ $owner }` has nothing named `{ $name }`. Did you mean `{ $meant }`?
explain-missing-attribute = `{ $owner }` has nothing named `{ $name }`. Check the spelling, and that the value before the dot is what you expect.

## Types and values

explain-loop-over-number = `{ $over }` is a number, and `for` cannot go through a number. To count up to it, write `range({ $over })`.
explain-loop-over-type = `{ $over }` is the name of a type, not one of your values. Loop over your own variable.
explain-item-added-to-list = `+` and `+=` join a list only to another list. Put a single item in square brackets, as in `[item]`, or use `.append(item)`.
explain-item-added-to-tuple = `+` joins a tuple only to another tuple, not to a value of type `{ $kind }`. A tuple of one item needs a comma: `(item,)`.
explain-text-plus-number = `+` cannot join text and a number. Use `str(…)` to make text, or `int(…)` to make a number.
explain-text-as-number = `{ $operator }` got text where it needs a number. Convert the text with `int(…)` or `float(…)`; `input()` always gives text.
explain-mismatched-operands = `{ $operator }` does not work between the types `{ $left }` and `{ $right }`.
explain-not-a-collection = This line needs something that holds items, such as a list, but got a single value of type `{ $kind }`.
explain-float-for-whole-number = A whole number is needed here, and this is a `float`. `/` always gives a `float`; `//` divides to a whole number.
explain-range-of-collection = `range` needs a number, not a `{ $kind }`. For the positions, write `range(len(items))`.
explain-not-a-whole-number = A whole number is needed here, and this value has the type `{ $kind }`.
explain-immutable-changed = The items of a value of type `{ $kind }` cannot be changed. Build a new value instead.
explain-unhashable-key = A `{ $kind }` can change, so it cannot be a dictionary key or an item of a set. A tuple can.
explain-join-of-numbers = `.join()` joins only text, and one item has the type `{ $kind }`. Convert each item with `str(…)`.
explain-division-by-zero = This line divides by zero. Check the divisor first.
explain-not-whole-number-text = `int()` cannot read `{ $text }` as a whole number.
explain-not-number-text = `float()` cannot read `{ $text }` as a number.
explain-input-on-import = The tests import your file, and `input()` then has nothing to read. Put the code that asks for input under `if __name__ == "__main__":`.
explain-unpacking-mismatch = The number of names on the left is not the same as the number of values to put in them.
explain-resized-while-looping = A dictionary or set must keep its size while a loop goes through it. Loop over a copy, such as `list(items)`.

## Limits

explain-endless-self-call = `{ $function }` calls itself too many times. It needs a case that returns without another call, and each call must come closer to that case.
explain-endless-recursion = Functions called each other too many times without returning. Recursion needs a case that stops it.
explain-endless-while = Time ran out in the `while` loop on line { $line }. Does each pass bring `{ $condition }` closer to being false?
explain-endless-while-true = Time ran out in the `while` loop on line { $line }. It ends only when it reaches a `break` or a `return`.
explain-timeout = The code ran for too long. Look for a loop that never ends, or work that is repeated needlessly.
explain-memory = The code used too much memory. Look for a list, a text or a file that keeps growing.

## Wrong answers

explain-prints-instead-of-returning = `{ $function }` prints, but it returns nothing. Use `return` in place of `print` to give the answer back.
explain-no-return = `{ $function }` returns no value, so its result is `None`. Use `return` to give the answer back.
explain-return-not-reached = `{ $function }` gave back `None`, so it probably reached its end without meeting a `return`. Is every case covered?
explain-text-returned-for-value = The answer is the text `'{ $value }'`, but the test wants the value `{ $value }`, without quotes.
explain-wrong-collection-returned = The answer is a `{ $actual }`, but the test wants a `{ $expected }`.
explain-removal-while-looping = Line { $line } takes items out of `{ $sequence }` while the loop goes through it, which makes the loop skip items. Build a new list instead.
explain-return-in-first-pass = The loop on line { $line } always returns in its first pass, so it never sees a second item. Should a `return` come after the loop?
