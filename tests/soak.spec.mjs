// Many checks in one page, among Stops, edits and removals, give what a fresh page gives.
// SOAK_CHECKS=10000 makes it the long run.

import { codeTests, expect, test } from "./support/fixtures.mjs";

const CHECKS = Number(process.env.SOAK_CHECKS ?? 300);
const ROUNDS = 5;

const suite = "from student_solution import f\ndef test_one(): assert f(1) == 2\ndef test_two(): assert f(2) == 4";
const EXERCISES = [
  {
    id: "code",
    fixtures: [{ path: "n", content: "2" }],
    visibleTests: codeTests("assert f(1) == 2", "assert f(2) == 4"),
  },
  {
    id: "mixed",
    visibleTests: [{ input: "", expectedOutput: "" }],
    hiddenTests: [{ functionName: "f", args: [2], expectedResult: 4 }],
  },
  { id: "suite", visibleTests: [{ file: "test_f.py", source: suite }] },
];
const ANSWERS = [
  "def f(n): return 2 * n",
  "def f(n): return n * n",
  "def f(n): return",
  "def f(n)",
  "import random\ndef f(n): print(random.random())",
  "import os\ndef f(n): os._exit(0)",
  "import math\ndef f(n):\n  math.pi += 1\n  open('n', 'a').write('0')\n  return int(open('n').read()) * n * (math.pi < 5)",
  "def f(n): return f(n)",
];

/** Runs in the page. */
async function soak({ exercises, answers, expected, checks, seed }) {
  let state = seed;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const main = document.querySelector("main");
  const make = (exercise) => main.appendChild(Object.assign(document.createElement("python-exercise"), { exercise }));
  if (main.children.length === 0) exercises.forEach(make);
  const elements = exercises.map(({ id }) => [...main.children].find((element) => element.exercise.id === id));
  const summary = ({ grade, score, stdout, tests }) =>
    JSON.stringify([grade, score, stdout, tests.map((test) => [test.status, test.message])]);
  const seen = {};
  for (let count = 0; count < checks; count++) {
    const [which, answer] = expected
      ? [below(exercises.length), below(answers.length)]
      : [count % exercises.length, Math.floor(count / exercises.length)];
    const element = elements[which];
    element.value = answers[answer];
    const checking = element.check();
    const upset = expected ? below(150) : -1;
    if (upset >= 0 && upset < 6) await new Promise((wake) => setTimeout(wake, below(8)));
    if (upset === 0) element.stop();
    if (upset === 1) {
      element.remove();
      elements[which] = make(exercises[which]);
    }
    if (upset > 1 && upset < 6) element.value = "edited meanwhile";
    const result = await checking;
    if ((upset === 0 || upset === 1) && result.error?.kind === "cancelled") continue;
    const key = `${which} ${answer}`;
    seen[key] = summary(result);
    if (expected && seen[key] !== expected[key])
      throw new Error(`check ${count} of ${key} gave ${seen[key]}, not ${expected[key]}`);
  }
  return seen;
}

test(`${CHECKS} mixed checks give the results of a fresh page`, async ({ page, open }) => {
  test.setTimeout(60_000 + CHECKS * 300);
  const inputs = { exercises: EXERCISES, answers: ANSWERS };
  await open("");
  const expected = await page.evaluate(soak, { ...inputs, checks: EXERCISES.length * ANSWERS.length, seed: 1 });
  expect(new Set(Object.values(expected).map((summary) => JSON.parse(summary)[0])).size).toBe(3);

  await page.reload();
  const devtools = await page.context().newCDPSession(page);
  const megabytes = [];
  for (let round = 1; round <= ROUNDS; round++) {
    await page.evaluate(soak, { ...inputs, expected, checks: CHECKS / ROUNDS, seed: round });
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize, embedderHeapUsedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
    megabytes.push(Math.round((usedSize + embedderHeapUsedSize + backingStorageSize) / 1e6));
  }
  console.log(`the page's memory after each fifth, in MB: ${megabytes.join(", ")}`);
  expect(megabytes.at(-1)).toBeLessThan(megabytes[1] + 8);
  expect(page.workers().length).toBeLessThanOrEqual(4);
});
