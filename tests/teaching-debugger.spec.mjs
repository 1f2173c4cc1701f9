import { test as base, expect } from "./support/fixtures.mjs";

const test = base.extend({
  /** `record(exercise, code, action)` asks the engine for a recording. */
  record: async ({ page, open }, use) => {
    await open("");
    await use((exercise, code, action = {}) =>
      page.evaluate(
        async ({ exercise, ...task }) => {
          const { createEngine } = await import("/engine.js");
          window.engine ??= await createEngine(
            (name) => `${location.origin}/${name.startsWith("engine") ? "" : "pyodide/"}${name}`,
          );
          return JSON.parse(await window.engine.start(exercise, JSON.stringify(task), () => {}).outcome);
        },
        {
          exercise: JSON.stringify({ id: "traced", ...exercise }),
          hosting: {},
          files: { "student_solution.py": code },
          action: { type: "trace", stdin: "", ...action },
        },
      ),
    );
  },
});

const lines = ({ steps }) => steps.map((step) => step.line);
const innermost = ({ steps, scopes }) => Object.fromEntries(scopes[steps.at(-1).stack.at(-1)].variables);
const half = "def half(n):\n    result = 10 // n\n    return result";

test("a run is recorded with its input and output, and without the setup's lines", async ({ record }) => {
  const code = "import time\nname = input('Who? ')\ntime.sleep(600)\nprint(greet(name))";
  const setupCode = "def greet(name):\n    return 'Hi ' + name";
  const { trace: recorded, result } = await record({ setupCode }, code, { stdin: "Zoë\n" });
  expect(lines(recorded)).toEqual([1, 2, 3, 4, 4]);
  expect(recorded).toMatchObject({ output: "Who? Zoë\nHi Zoë\n", truncated: false });
  expect(recorded.steps.map((step) => step.printed)).toEqual([0, 0, 10, 10, 18]);
  expect([innermost(recorded), result.error]).toEqual([{ name: "'Zoë'" }, null]);
});

test("a visible test of any kind is recorded alone, and a hidden one not at all", async ({ record }) => {
  const unittest = `import unittest, student_solution as s
class T(unittest.TestCase):
    def test_a(self): self.assertEqual(s.half(2), 0)
    def test_b(self): self.assertEqual(s.half(0), 0)`;
  const exercise = {
    visibleTests: [
      { code: "assert half(1) == 0" },
      { file: "test_a.py", source: unittest },
      { file: "test_b.py", source: "from student_solution import half\ndef test(): assert half(5) == 0" },
      { functionName: "half", args: [10], expectedResult: 0 },
    ],
    hiddenTests: [{ code: "assert half(7919) == 1" }],
  };
  for (const [index, variables, errorLine] of [
    [0, { n: "1", result: "10" }],
    [1, { n: "2", result: "5" }],
    [2, { n: "0" }, 2],
    [3, { n: "5", result: "2" }],
    [4, { n: "10", result: "1" }],
  ]) {
    const { trace: recorded, result } = await record(exercise, half, { test: index });
    expect([innermost(recorded), result.error?.line]).toEqual([variables, errorLine]);
  }
  const hidden = await record(exercise, half, { test: 5 });
  expect([hidden.trace.steps, hidden.result.error.message]).toEqual([[], "there is no visible test at index 5"]);
});

test("a test that calls nothing, or whose import fails, shows the top-level code", async ({ record }) => {
  const exercise = { visibleTests: [{ code: "assert total == 3" }] };
  expect(innermost((await record(exercise, "total = 2", { test: 0 })).trace)).toEqual({ total: "2" });
  const failed = await record(exercise, "total = 2\ntotal /= 0", { test: 0 });
  expect([lines(failed.trace), failed.result.error.line]).toEqual([[1, 2], 2]);
});

test("a loop that catches everything ends with its first 10,000 steps", async ({ record }) => {
  const code = "n = 0\nwhile True:\n    try: n += 1\n    except BaseException: pass";
  const { trace: recorded, result } = await record({}, code);
  expect([recorded.steps.length, recorded.truncated, result.error]).toEqual([10_000, true, null]);
  expect(lines((await record({}, "x = 1")).trace)).toEqual([1, 1]);
});

test("endless recursion and huge values keep the recording small", async ({ record }) => {
  const recursion = await record({}, "def f(n):\n    f(n + 1)\nf(0)");
  expect(recursion.result.error.message).toContain("RecursionError");
  expect(Math.max(...recursion.trace.steps.map((step) => step.stack.length))).toBe(10);
  const large = await record({}, "a, b, c = (list(range(10**5)) for _ in 'abc')\nwhile True:\n    a[0] += 1");
  expect([large.trace.truncated, large.result.error]).toEqual([true, null]);
  expect(JSON.stringify(large.trace).length).toBeLessThan(4e6);
});
