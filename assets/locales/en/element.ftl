## The exercise

ui-untitled = Python exercise
ui-minutes = { $minutes } min
ui-solved = Solved
ui-locked = This exercise is not open yet.
ui-not-loaded = This exercise could not be loaded.
ui-no-exercise = The element has no exercise. Give it a src, children or an exercise property.
ui-load-failed = Could not load { $file }: { $reason }

## The editor

ui-editor = Code for { $title }
ui-editor-of-file = Code for { $title }, { $file }
ui-keys = Esc, then Tab leaves the editor · Ctrl+Enter runs · Ctrl+Shift+Enter checks
ui-keys-run-only = Esc, then Tab leaves the editor · Ctrl+Enter runs
ui-touch-keys = Keys for code
ui-indent = Indent
ui-outdent = Remove indent
ui-files = Files
ui-fixture-note = Your program can read this file. You cannot edit it here.
ui-fixture-clipped = The rest of the file is not shown.
ui-fixture-binary = This file is not text, so it is not shown.
ui-fixture-open = Open the file in a new tab
ui-find = Find
ui-find-next = Next
ui-find-previous = Previous
ui-replace-with = Replace with
ui-replace = Replace
ui-replace-all = Replace all
ui-match-case = Match case
ui-current-match = current match
ui-on-line = on line
ui-close = Close
ui-suggestions = Suggestions
ui-invisible-character = Invisible character
ui-syntax-mark = Python may not understand this.

## Buttons

ui-check = Check
ui-run = Run
ui-stop = Stop
ui-reset = Reset
ui-retry = Retry
ui-more = More tools
ui-debug = Step through
ui-download = Download
ui-open = Open a file
ui-fix = Fix it for me

## What happened to the learner's work

ui-restored = Your earlier work was restored. Not yours?
ui-restored-outdated = Your earlier work was restored, but the starter code has changed since.
ui-start-fresh = Start fresh
ui-was-reset = You are back at the starter code.
ui-was-replaced = Your code was replaced.
ui-was-fixed = The mistake was fixed.
ui-other-tab = Your code was updated from another tab.
ui-undo = Undo
ui-other-version = There is another saved version of your work.
ui-use-other = Use that version
ui-dismiss = Dismiss
ui-unsaved = This browser cannot save your work. Keep a copy before you leave.
ui-state-unreadable = The saved work could not be restored: it belongs to another exercise or a newer version.
ui-open-failed = That file could not be opened. It must be UTF-8 text of at most { $megabytes } MB.

## How things stand

ui-loading-python = Loading Python…
ui-loading-packages = Loading packages…
ui-loading-fixtures = Loading files…
ui-checking = Checking…
ui-running = Running…
ui-waiting = Waiting for your input
ui-finished = Finished
ui-crashed = Your program ended with an error
ui-stopped = Stopped
ui-cancelled = Stopped before it finished.
ui-not-checked = Your work could not be checked
ui-not-run = Your program could not be run
ui-authors-fault = The exercise itself has a mistake; it is not your code. Please show this to your teacher.
ui-our-fault = This is not your mistake, and your code is still here.
ui-engine-failed = Python could not be started: { $reason }

## Results

ui-correct = Correct. Well done!
ui-partly-correct = Partly correct
ui-incorrect = Not correct yet
ui-percent = { $percent }%
ui-tests-passed =
    { $total ->
        [one] { $passed } of 1 test passed
       *[other] { $passed } of { $total } tests passed
    }
ui-hidden-passed =
    { $total ->
        [one] { $passed } of 1 hidden test passed
       *[other] { $passed } of { $total } hidden tests passed
    }
ui-outdated = You have changed your code since this result.
ui-show-more = Show more ({ $count } left)
ui-tests = Tests
ui-test-running = Running
ui-test-passed = Passed
ui-test-failed = Failed
ui-test-errored = Error
ui-test-timeout = Too slow
ui-test-memory = Out of memory
ui-test-skipped = Skipped
ui-call = Call
ui-input = Input
ui-expected = Expected
ui-actual = Actual
ui-nothing = nothing
ui-debug-test = Step through this test
ui-line = Line { $line }
ui-line-of = Line { $line } of { $file }
ui-top-level = Main program
ui-rules = Rules for your code
ui-rule-broken = Not met
ui-rules-kept = Rules met: { $kept } of { $total }
ui-rules-forfeit = The tests earn marks only when your code meets these rules.
ui-your-tests = Your own tests
ui-case-covered = Covered
ui-case-missed = Not covered
ui-bug-caught = Bug caught
ui-bug-missed = Bug not caught
ui-style = Style
ui-style-advice = Places where your code could be tidier: { $count }
ui-style-forfeit = The tests earn marks only when the style is clean. Places to tidy: { $count }
ui-points = Points
ui-point-earned = Earned
ui-point-missed = Not earned

## The console

ui-output = Output
ui-error-output = Error output
ui-no-output = Your program printed nothing.
ui-output-clipped = Earlier output is not shown.
ui-download-output = Download all of it
ui-answer = Your input: { $prompt }
ui-picture = The picture that your program drew

## The debugger

ui-debugging = Stepping through your program
ui-debugging-test = Stepping through the test
ui-step = Step { $step } of { $total }, line { $line }
ui-step-first = First step
ui-step-back = Previous step
ui-step-forward = Next step
ui-step-last = Last step
ui-step-slider = Step
ui-returns = returns
ui-no-variables = No variables yet
ui-output-so-far = Output so far
ui-trace-truncated = The recording ends here, because the program has too many steps.

## Help

ui-hint = Hint
ui-next-hint = Next hint
ui-hint-number = Hint { $number } of { $total }
ui-advice = Advice
ui-advice-awaited = Looking at your code…
ui-advice-start = Write a small first part and try it. The result will show what is still missing.
ui-advice-timeout = Your code did not finish in time. For each loop, ask what changes on every pass and whether that ever ends it.
ui-advice-memory = Your code used too much memory. Look for a list or a string that grows in a loop that never ends.
ui-advice-error = Start with the error. Go to the line that it names, and use `print` just before it to see the values there.
ui-advice-hidden = The visible tests pass, so try what they leave out: empty input, zero, negative numbers, repeated values.
ui-advice-wrong = Take the first failed test and work it out by hand. Then step through it to see where your code does something else.
ui-advice-reread = Read the instructions once more, and compare each requirement with your code.
