## Contents

workbook-contents = Contents and my work
workbook-summary = { $solved } of { $total } solved · { $percent }%
workbook-solved = Solved
workbook-partial = { $percent }%
workbook-unchecked = Not checked yet
workbook-practice = Practice
workbook-locked = Locked
workbook-requires = Solve this first: { $titles }

## The file of work

workbook-name = Your name
workbook-download = Download my work
workbook-open = Open saved work
workbook-opened = Your saved work is open. Where you had other code, the exercise lets you choose.
workbook-opened-on-platform = Your saved work is open. Press Check in each exercise to record its score.
workbook-not-work = That is not a file from “Download my work”. Nothing was changed.
workbook-newer = That file is from a newer version of this page. Nothing was changed.
workbook-damaged = That file is damaged. Download your work again. Nothing was changed.
workbook-other = That file is from another workbook, “{ $name }”. Nothing was changed.

## Learning platforms

workbook-no-platform = Your score is not being recorded. Open this page from your course.
workbook-review = Your course opened this page for review, so changes are not recorded.
workbook-not-resumed = Your earlier work could not be read from your course. Your next check replaces it there.
workbook-not-saved = Your course did not save your latest score and work. Check again, and download your work to be safe.
workbook-too-long = Your score is recorded, but your course has no room for the code of: { $titles }. Download your work to keep it.
