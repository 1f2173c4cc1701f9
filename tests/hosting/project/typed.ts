import type { CheckResult } from "python-exercise";

const exercise = document.createElement("python-exercise");
export const result: CheckResult = await exercise.check();
export const score: number | null = document.createElement("python-workbook").score;
document.addEventListener("python-workbook-score", ({ detail }) => detail.solved.toFixed());

// @ts-expect-error: a score may be null
document.addEventListener("python-exercise-graded", ({ detail }) => detail.score.toFixed());
// @ts-expect-error: code is text
exercise.value = 1;
