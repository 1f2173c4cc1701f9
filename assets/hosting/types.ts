// The values that hosts get from a workbook.

export interface WorkbookProgress {
  /** From 0 to 1: the mean over the exercises that have tests. `null` if none has. */
  score: number | null;
  solved: number;
  total: number;
  /** In the page's order. A score is `null` until the exercise is checked. */
  exercises: { id: string; score: number | null; solved: boolean }[];
}

export interface PythonWorkbookEventMap {
  "python-workbook-score": CustomEvent<WorkbookProgress>;
}
