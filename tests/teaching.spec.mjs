import { readFileSync } from "node:fs";
import { expect, statuses, test } from "./support/fixtures.mjs";

const examples = readFileSync("crates/core/src/explain/tests/examples.jsonl", "utf8")
  .trim()
  .split("\n")
  .map(JSON.parse);
const area = { code: "assert area(2) == 4" };

test("every example gets its line and its sentence from real Python", async ({ mount }) => {
  const exercise = await mount({});
  for (const { code, test: condition, line = null, says } of examples) {
    let found;
    if (condition) {
      const visibleTests = [{ code: `assert ${condition}` }];
      await exercise.element.evaluate((self, visibleTests) => {
        self.exercise = { id: "example", visibleTests };
      }, visibleTests);
      const [{ error, explanation }] = (await exercise.check(code)).tests;
      found = { line: error?.line, explanation };
    } else found = (await exercise.run(code)).error;
    expect.soft([found.line ?? null, found.explanation?.message ?? null], code).toEqual([line, says]);
  }
});

test("setup code shifts no line, and the traceback has only the learner's frames", async ({ mount }) => {
  const exercise = await mount({ setupCode: "x = 1\n".repeat(20), visibleTests: [area] });
  const { error } = (await exercise.check("def area(r):\n    return r / 0")).tests[0];
  expect(error.traceback).toEqual([{ file: "student_solution.py", line: 2, function: "area" }]);
  expect(error.explanation.message).toContain("divides by zero");
  expect((await exercise.check("def area(r):\n    return r * r")).grade).toBe("CORRECT");
});

test("a misspelt name and a print for a return are named in every kind of test", async ({ mount }) => {
  const unittest = `import unittest, student_solution
class T(unittest.TestCase):
    def test(self): self.assertEqual(student_solution.area(2), 4)`;
  const exercise = await mount({
    visibleTests: [
      area,
      { code: "from student_solution import area\nassert 4 == area(2)" },
      { functionName: "area", args: [2], expectedResult: 4 },
      { file: "test_a.py", source: unittest },
      { file: "test_b.py", source: "from student_solution import area\ndef test(): assert area(2) == 4" },
    ],
  });
  const said = async (code) => (await exercise.check(code)).tests.map((test) => test.explanation?.phrase.id);
  expect(await said("def Area(r):\n    return r * r")).toEqual(Array(5).fill("explain-wanted-name-misspelt"));
  expect(await said("def area(r):\n    print(r * r)")).toEqual(Array(5).fill("explain-prints-instead-of-returning"));
  expect(await said("def area(r):\n    return r * r")).toEqual(Array(5).fill(undefined));
});

test("an error in a hidden test is not explained", async ({ mount }) => {
  const exercise = await mount({ visibleTests: [area], hiddenTests: [{ code: "assert area(7919) == 0" }] });
  const result = await exercise.check("def area(r):\n    return {2: 4}[r]");
  expect(statuses(result)).toEqual(["passed", "errored"]);
  expect(JSON.stringify(result)).not.toMatch(/7919|explanation/);
});

test("the fix for a tablet's quotes, pasted spaces and mixed tabs makes the code run", async ({ mount }) => {
  const exercise = await mount({});
  for (const broken of [
    "print(“hi”, '“ok”')",
    "print('hi',\u00a0'“ok”')",
    "if True:\n\tx = 'hi'\n    print(x, '“ok”')",
    "if True:\n    x = 'hi'\n\tprint(x, '“ok”')",
  ]) {
    const { fix } = (await exercise.run(broken)).error.explanation;
    expect(await exercise.run(fix)).toMatchObject({ stdout: "hi “ok”\n", error: null });
  }
});

test("a loop, recursion and a growing list are each explained", async ({ mount }) => {
  const exercise = await mount({ timeoutMs: 1000, memoryLimitMb: 32 });
  const said = async (code) => (await exercise.run(code)).error.explanation.message;
  expect(await said("n = 0\nwhile n < 3:\n    n * 2")).toContain("loop on line 2. Does each pass bring `n < 3`");
  expect(await said("def f():\n    f()\nf()")).toContain("`f` calls itself");
  expect(await said("x = []\nwhile True:\n    x.append(bytes(10**6))")).toContain("too much memory");
  expect((await exercise.run("print(1)")).stdout).toBe("1\n");
});

test("three drawings in a row leave one picture, from the last run", async ({ mount }) => {
  const exercise = await mount({});
  for (const color of ["red", "green", "blue"]) {
    const { pictures, stdout } = await exercise.run(
      `import turtle\nturtle.color("${color}")\nturtle.circle(40)\nturtle.write("<b>")\nturtle.done()\nprint("done")`,
    );
    expect(stdout).toBe("done\n");
    expect(pictures.map(({ data }) => [...new Set(data.match(/red|green|blue/g))])).toEqual([[color]]);
  }
  await expect(exercise.element.locator("img")).toHaveJSProperty("naturalWidth", 400);
  expect((await exercise.run("print(1)")).pictures).toBeUndefined();
});

test("a drawing is shown although the program fails or never stops drawing", async ({ mount }) => {
  const exercise = await mount({ timeoutMs: 30_000 });
  for (const [ending, message] of [
    ["1 / 0", "ZeroDivisionError"],
    ["while True: fd(5); lt(7)", "more than 50,000 parts"],
  ]) {
    const { pictures, error } = await exercise.run(`from turtle import *\nfd(50)\n${ending}`);
    expect([pictures.length, error.line]).toEqual([1, 3]);
    expect(error.message).toContain(message);
  }
});

test("each test inspects a drawing of its own", async ({ mount }) => {
  const code = "import turtle\nsquare(50)\nassert [line.length for line in turtle.drawing().lines] == [50] * 4";
  const exercise = await mount({ visibleTests: [{ code }, { code }] });
  const square = (sides) => `from turtle import *\ndef square(n):\n    for _ in range(${sides}): fd(n); lt(90)`;
  expect(statuses(await exercise.check(square(3)))).toEqual(["failed", "failed"]);
  expect(statuses(await exercise.check(square(4)))).toEqual(["passed", "passed"]);
});
