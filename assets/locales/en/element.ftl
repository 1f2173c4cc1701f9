ui-cancelled = Stopped before it finished.
ui-no-exercise = There is no exercise here. Give the element a `src`, children or an `exercise` property.
ui-load-failed = Could not load { $file }: { $reason }
ui-engine-failed = Python could not be started: { $reason }
