// Results for work that never reached the grader.

import type { CheckResult, Fault, RunResult } from "./types";

export function ungradedResult(exerciseId: string, code: string, error: Fault): CheckResult {
  const empty = { tests: [], constraints: [], feedback: [], stdout: "", stderr: "" };
  return { exerciseId, grade: "GRADING_ERROR", score: null, code, ...empty, error };
}

export function unstartedRun(error: Fault): RunResult {
  return { stdout: "", stderr: "", error };
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
