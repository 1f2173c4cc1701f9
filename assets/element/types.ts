// The values that hosts give to the element and get from it.

export type Files = Record<string, string>;

/** See `docs/authoring.md` for every field. */
export interface Exercise {
  id: string;
  starterCode?: string;
  entryFile?: string;
  starterFiles?: Files;
  [field: string]: unknown;
}

export interface Fault {
  kind: "syntax" | "runtime" | "timeout" | "memory" | "exercise" | "infrastructure" | "cancelled";
  message: string;
  line: number | null;
}

export interface TestResult {
  hidden: boolean;
  weight: number;
  status: "passed" | "failed" | "errored" | "timeout" | "memory" | "skipped";
  name?: string;
  message?: string | null;
  durationMs?: number;
}

export interface CheckResult {
  exerciseId: string;
  grade: "CORRECT" | "PARTIALLY_CORRECT" | "INCORRECT" | "GRADING_ERROR";
  score: number | null;
  code: string;
  tests: TestResult[];
  constraints: unknown[];
  feedback: unknown[];
  stdout: string;
  stderr: string;
  error: Fault | null;
}

export interface RunResult {
  stdout: string;
  stderr: string;
  error: Fault | null;
}

/** All that a learner has done in one exercise. It survives `JSON.stringify`. */
export interface State {
  version: 1;
  exerciseId: string;
  files: Files;
  /** A fingerprint of the starter that the work began from. */
  starter?: number;
  hintsShown?: number;
  /** The last result that has a score. */
  result?: CheckResult | null;
}

/** Gives a hint in Markdown. `result` is `null` before the first check. */
export type Scaffolder = (code: string, result: CheckResult | null) => string | Promise<string>;

export interface PythonExerciseEventMap {
  "python-exercise-graded": CustomEvent<CheckResult>;
  "python-exercise-change": CustomEvent<{ value: string; files: Files }>;
  "python-exercise-run": CustomEvent<RunResult>;
  "python-exercise-test": CustomEvent<{ index: number; total: number; test: TestResult }>;
  "python-exercise-load": CustomEvent<Exercise>;
  "python-exercise-restore": CustomEvent<State>;
}
