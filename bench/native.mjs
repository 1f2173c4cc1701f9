// The command line beside CPython, which gets a process for each test and every core.

import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { promisify } from "node:util";
import { time } from "./pages/shared.mjs";

const run = (program, args, options) => promisify(execFile)(program, args, { maxBuffer: 1 << 30, ...options });
const TESTS = Array.from(
  { length: 10 },
  (_, n) => `assert search(${n * 3 - 5}, [1, 5, 10, 12]) == ${[1, 5, 10, 12].filter((x) => x < n * 3 - 5).length}`,
);
const search = (comparison, n) =>
  `def search(x, items):\n    for i, item${n} in enumerate(items):\n        if x ${comparison} item${n}:\n            return i\n    return len(items)\n`;
const exercise = (id) =>
  JSON.stringify({ id, solution: search("<=", 0), visibleTests: TESTS.map((code) => ({ code })) });

export const scratch = mkdtempSync(`${tmpdir()}/python-exercise-bench-`);

function fill(name, count, file) {
  const folder = `${scratch}/${name}-${count}`;
  mkdirSync(folder, { recursive: true });
  return Array.from({ length: count }, (_, n) => {
    const [path, text] = file(n);
    writeFileSync(`${folder}/${path}`, text);
    return `${folder}/${path}`;
  });
}

const submissions = (count) => fill("class", count, (n) => [`learner${n}.py`, search(["<=", "<", ">"][n % 3], n)]);
const ours = (...args) => time(() => run("target/release/python-exercise", args));

export function grade(count) {
  writeFileSync(`${scratch}/search.json`, exercise("search"));
  return ours("grade", "--format", "json", `${scratch}/search.json`, ...submissions(count));
}

export async function gradeWithCPython(count) {
  // The interpreter itself, not a version manager's shim.
  const python = (await run("python3", ["-c", "import sys; print(sys.executable)"])).stdout.trim();
  const jobs = submissions(count).flatMap((file) =>
    TESTS.map((test) => `exec(open(${JSON.stringify(file)}).read())\n${test}`),
  );
  const drain = async () => {
    for (let job = jobs.pop(); job; job = jobs.pop()) {
      await run(python, ["-I", "-c", job]).catch((error) => {
        if (!error.stderr.includes("AssertionError")) throw error;
      });
    }
  };
  return time(() => Promise.all(Array.from({ length: availableParallelism() }, drain)));
}

function course(count) {
  fill("course", count, (n) => [`exercise${n}.json`, exercise(`search-${n}`)]);
  return `${scratch}/course-${count}`;
}

export const check = (count) => ours("check", course(count));
export const build = (count) => ours("build", course(count), "--out", `${mkdtempSync(`${scratch}/site-`)}/site`);
