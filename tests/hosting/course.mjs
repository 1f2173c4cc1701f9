import { execSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { BINARY } from "../support/command-line.mjs";

/** Writes the exercises to `course/` in the test's folder. `run` takes a command as the docs write it. */
export function course(testInfo, ...exercises) {
  const cwd = testInfo.outputPath();
  mkdirSync(`${cwd}/course`, { recursive: true });
  for (const exercise of exercises) writeFileSync(`${cwd}/course/${exercise.id}.json`, JSON.stringify(exercise));
  const run = (command) =>
    execSync(command.trim().replace("python-exercise", `"${BINARY}"`), { cwd, encoding: "utf8", stdio: "pipe" });
  return { cwd, run };
}
