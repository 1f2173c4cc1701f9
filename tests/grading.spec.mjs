// Code tests, weights, grades and whose fault an error is.

import { codeTests, expect, statuses, test } from "./support/fixtures.mjs";

const DOUBLE = {
  visibleTests: [{ name: "two", code: "assert double(2) == 4", hint: "Return it." }],
  hiddenTests: [{ name: "secret name", code: "assert double(-321) == -642", weight: 2, hint: "secret hint" }],
};

test("the score is passed weight over total weight, and drops when the code is broken again", async ({ mount }) => {
  const widget = await mount(DOUBLE);
  expect(await widget.check("def double(n): return 2 * n")).toMatchObject({ grade: "CORRECT", score: 1, error: null });
  const partly = await widget.check("def double(n): return 4");
  expect(partly).toMatchObject({ grade: "PARTIALLY_CORRECT", score: 1 / 3, code: "def double(n): return 4" });
  expect(partly.tests).toEqual([
    expect.objectContaining({ name: "two", hidden: false, weight: 1, status: "passed", message: null }),
    { hidden: true, weight: 2, status: "failed" },
  ]);
  expect(await widget.check("def double(n): return 0")).toMatchObject({ grade: "INCORRECT", score: 0 });
});

test("a failed comparison shows both values, whichever side the expected one is on", async ({ mount }) => {
  const widget = await mount({
    visibleTests: codeTests("assert f() == [1, 2]", "assert 'b' == f(), 'Look again.'", "assert len(f()) > 5"),
  });
  const { tests } = await widget.check("def f(): return [7]");
  expect(tests[0].comparison).toMatchObject({ call: "f()", expected: "[1, 2]", actual: "[7]" });
  expect(tests[0].message).toMatch(/\[7\].*\[1, 2\]/);
  expect(tests[1].comparison).toMatchObject({ expected: "'b'", actual: "[7]" });
  expect(tests[1].message).toContain("Look again.");
  expect(tests[2].message).toMatch(/`1`.*`5`/);
});

test("each side of an assert is evaluated once, also inside functions and classes", async ({ mount }) => {
  const nested = "def check():\n  assert tick() == 2\nclass C:\n  assert tick() == 1\ncheck()\nassert tick() == 3";
  const widget = await mount({ visibleTests: codeTests(nested) });
  expect((await widget.check("n = 0\ndef tick():\n  global n\n  n += 1\n  return n")).grade).toBe("CORRECT");
});

test("a syntax error earns nothing and gives its line", async ({ mount }) => {
  const widget = await mount({ visibleTests: codeTests("pass") });
  expect(await widget.check("x = 1\nif x\n")).toMatchObject({
    grade: "INCORRECT",
    score: 0,
    error: { kind: "syntax", line: 2 },
  });
});

test("setupCode shares the learner's namespace and never shifts their lines", async ({ mount }) => {
  const setupCode = `${"# padding\n".repeat(20)}zero = 0`;
  const widget = await mount({
    setupCode,
    visibleTests: codeTests("from student_solution import x, zero\nassert x == zero"),
  });
  const { error } = await widget.check("x = 1\nx / zero\n");
  expect(error).toMatchObject({ kind: "runtime", line: 2, traceback: [{ file: "student_solution.py", line: 2 }] });
  expect((await widget.check("x = zero")).grade).toBe("CORRECT");
});

test("the main guard holds for Run and not on import, where input() finds nothing", async ({ mount }) => {
  const widget = await mount({ visibleTests: codeTests("pass") });
  const code = "if __name__ == '__main__':\n  print(input())";
  expect((await widget.run(code, { stdin: "typed\n" })).stdout).toBe("typed\n");
  expect(await widget.check(code)).toMatchObject({ grade: "CORRECT", stdout: "" });
  expect((await widget.check("input()")).error.message).toContain("EOFError");
});

test("code saved with a byte-order mark, CRLF and a coding line grades as clean code does", async ({ mount }) => {
  const widget = await mount({ visibleTests: codeTests("assert word == 'café\\nau lait'") });
  const result = await widget.check('\ufeff# -*- coding: latin-1 -*-\r\nword = """café\r\nau lait"""\r\n');
  expect(result.grade).toBe("CORRECT");
});

test("several files import one another, and a local module wins over a standard one", async ({ mount }) => {
  const widget = await mount({
    entryFile: "src/main.py",
    starterFiles: { "random.py": "" },
    visibleTests: codeTests("assert roll == 4"),
  });
  const result = await widget.check({ "src/main.py": "from random import roll", "random.py": "roll = 4" });
  expect(result.grade).toBe("CORRECT");
});

test("text, binary and URL fixtures are in the working folder, and hidden ones only for hidden tests", async ({
  mount,
  site,
}) => {
  site.routes.set("/data/far.csv", "a,b\n");
  const widget = await mount({
    fixtures: [
      { path: "données/é.txt", content: "été" },
      { path: "blob.bin", content: "AP8Q", isBinary: true },
      { path: "far.csv", url: "data/far.csv" },
      { path: "key.txt", content: "42", hidden: true },
    ],
    visibleTests: codeTests(
      "assert open('données/é.txt').read() == 'été'",
      "assert open('blob.bin', 'rb').read() == bytes([0, 255, 16])",
      "assert open('far.csv').read() == 'a,b\\n'",
      "import os; assert not os.path.exists('key.txt')",
    ),
    hiddenTests: codeTests("assert open('key.txt').read() == '42'"),
  });
  expect(statuses(await widget.check(""))).toEqual(Array(5).fill("passed"));
});

test("asyncio runs", async ({ mount }) => {
  const widget = await mount({});
  const code =
    "import asyncio\nasync def say(n):\n  await asyncio.sleep(n / 50)\n  print(n)\nasync def main():\n  await asyncio.gather(say(2), say(1))\nasyncio.run(main())";
  expect(await widget.run(code)).toMatchObject({ stdout: "1\n2\n", error: null });
});

const BROKEN = {
  "a fixture path that leaves its folder": [{ fixtures: [{ path: "../x", content: "" }] }, "fixtures[0].path"],
  "a negative weight": [{ visibleTests: [{ code: "pass", weight: -1 }] }, "visibleTests[0].weight"],
  "no weight at all": [{ visibleTests: [{ code: "pass", weight: 0 }] }, "weight 0"],
  "a mistyped field": [{ timeoutMS: 1 }, "timeoutMs"],
  "a newer format": [{ formatVersion: 2 }, "formatVersion"],
  "a fixture that is not base64": [{ fixtures: [{ path: "x", content: "?", isBinary: true }] }, "base64"],
  "setupCode that raises": [{ setupCode: "1 / 0" }, "setupCode: ZeroDivisionError"],
  "a syntax error in a hidden test": [{ hiddenTests: codeTests("pass\nassert (") }, "hiddenTests[0].code: line 2"],
};

for (const [name, [fields, cause]] of Object.entries(BROKEN)) {
  test(`${name} is the author's error, and the learner's code stays`, async ({ mount }) => {
    const widget = await mount({ visibleTests: codeTests("pass"), ...fields });
    const result = await widget.check("mine = 1");
    expect(result).toMatchObject({ grade: "GRADING_ERROR", score: null, error: { kind: "exercise" } });
    expect(result.error.message).toContain(cause);
    expect(await widget.element.evaluate((self) => self.value)).toBe("mine = 1");
  });
}

test("a program ends as under CPython, with its exit handlers run and its streams flushed", async ({ mount }) => {
  const widget = await mount({ visibleTests: [{ input: "", expectedOutput: "a\nb" }] });
  const code = "import atexit, sys\nsys.stdout = open(1, 'w')\natexit.register(print, 'b')\nprint('a')";
  expect((await widget.check(code)).grade).toBe("CORRECT");
});

test("a file made in the way of a hidden fixture is the learner's loss", async ({ mount }) => {
  const fixtures = [{ path: "data/key", content: "", hidden: true }];
  const widget = await mount({ fixtures, visibleTests: codeTests("pass"), hiddenTests: codeTests("pass") });
  expect(statuses(await widget.check("open('data', 'w')"))).toEqual(["passed", "errored"]);
});

test("a long exercise keeps every character, wherever the engine's copying pauses", async ({ mount }) => {
  for (const start of ["", "x"]) {
    const fixtures = [{ path: "faces", content: start + "🙂".repeat(600_000) }];
    const code = "assert open('faces').read().count('🙂') == 600_000";
    expect((await (await mount({ fixtures, visibleTests: [{ code }] })).check("")).grade).toBe("CORRECT");
  }
});
