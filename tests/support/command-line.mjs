import { execFileSync } from "node:child_process";
import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";

export const BINARY = process.env.PYTHON_EXERCISE_BINARY ?? resolve("target/debug/python-exercise");

/** The test's own folder, with a new exercise in `course/median`. */
export async function newCourse(testInfo, course = "course") {
  const cwd = testInfo.outputPath();
  await mkdir(cwd, { recursive: true });
  execFileSync(BINARY, ["new", `${course}/median`], { cwd });
  return cwd;
}
