// Limits on time, memory and output. Each test of a failure ends by showing that the next run works.

import { codeTests, expect, statuses, test } from "./support/fixtures.mjs";

/** `f(0)` behaves and `f(1)` runs `body`. */
const misbehaving = (body) => `def f(x):\n    if x == 0:\n        return 0\n${body.replace(/^/gm, "    ")}\n`;
const SECOND_OF_THREE = codeTests("assert f(0) == 0", "f(1)", "assert f(0) == 0");

const ENDLESS = {
  "an endless loop": "while True: pass",
  "a loop inside C": "sum(range(10**12))",
  "a loop that catches everything": "while True:\n  try:\n    while True: pass\n  except BaseException: pass",
  "a long sleep": "import time; time.sleep(600)",
};

for (const [name, body] of Object.entries(ENDLESS)) {
  test(`${name} costs only its own test, and ends at the limit`, async ({ mount }) => {
    const widget = await mount({ timeoutMs: 500, visibleTests: SECOND_OF_THREE });
    const result = await widget.check(misbehaving(body));
    expect(statuses(result)).toEqual(["passed", "timeout", "passed"]);
    expect(result.grade).toBe("PARTIALLY_CORRECT");
    // The reported time of the test itself, which leaves out starting a new worker.
    expect(result.tests[1].durationMs).toBeGreaterThanOrEqual(500);
    expect(result.tests[1].durationMs).toBeLessThan(1000);
    expect((await widget.check("def f(x): return 0")).grade).toBe("CORRECT");
  });

  test(`Stop ends ${name}, while the page goes on answering`, async ({ mount }) => {
    const widget = await mount({ timeoutMs: 600_000 });
    const running = widget.run(`print("begun")\n${body}`);
    await expect(widget.element.getByText("begun", { exact: true })).toBeVisible();
    await widget.element.evaluate((self) => self.stop());
    expect((await running).error.kind).toBe("cancelled");
    expect((await widget.run("print(1)")).stdout).toBe("1\n");
  });
}

test("a timeout says which line was running", async ({ mount }) => {
  const widget = await mount({ timeoutMs: 300 });
  const { error } = await widget.run("x = 1\ny = 2\nwhile x: pass\n");
  expect(error).toMatchObject({ kind: "timeout", line: 3 });
});

test("a loop on import is waited for once and costs the tests that import", async ({ mount }) => {
  const widget = await mount({ timeoutMs: 300, visibleTests: codeTests(...Array(400).fill("pass")) });
  const result = await widget.check("while True: pass");
  expect(new Set(statuses(result))).toEqual(new Set(["timeout"]));
  expect(result).toMatchObject({ grade: "INCORRECT", score: 0, error: { kind: "timeout" } });
});

test("tests that the total limit does not reach are timeouts", async ({ mount }) => {
  const visibleTests = codeTests("pass", "while True: pass", "pass");
  const widget = await mount({ timeoutMs: 60_000, totalTimeoutMs: 1000, visibleTests });
  const result = await widget.check("");
  expect(statuses(result)).toEqual(["passed", "timeout", "timeout"]);
  expect(result.tests[2].message).toContain("whole check");
});

test("waiting for input uses none of the time limit", async ({ mount, page }) => {
  const widget = await mount({ timeoutMs: 400 });
  const running = widget.run("print(input('Name? ') + '!')");
  await expect(widget.element.getByText("Name?", { exact: true })).toBeVisible();
  await page.waitForTimeout(1000);
  await page.keyboard.type("Ada\n");
  expect(await running).toMatchObject({ stdout: "Name? Ada!\n", error: null });
});

for (const code of ['while True: print("tick")', 'print("x" * 10**7)']) {
  test(`the output of \`${code}\` is capped with a notice`, async ({ mount }) => {
    const widget = await mount({ timeoutMs: 20_000 });
    const running = widget.run(code.replace("while True", "for _ in range(500_000)"));
    const { stdout } = await running;
    expect(stdout.length).toBeLessThan(2.2e6);
    expect(stdout.slice(-60)).toContain("Output truncated");
    expect((await widget.run("print(1)")).stdout).toBe("1\n");
  });
}

test("no output arrives after Stop", async ({ mount, page }) => {
  const widget = await mount({ timeoutMs: 600_000 });
  const running = widget.run(
    "import itertools, time\nfor n in itertools.count():\n  print('tick', n)\n  time.sleep(0.001)",
  );
  await expect(widget.element.getByText("tick 20").first()).toBeVisible();
  await widget.element.evaluate((self) => self.stop());
  await running;
  const ticks = () => widget.element.evaluate((self) => self.shadowRoot.textContent.match(/tick \d+/g).length);
  await page.waitForTimeout(200);
  const shown = await ticks();
  await page.waitForTimeout(500);
  expect(await ticks()).toBe(shown);
});

const GREEDY = {
  "a list that grows without end": "items = []\nwhile True: items.append(bytearray(10_000))",
  "a file written without end": "file = open('big', 'wb')\nwhile True: file.write(bytes(100_000))",
  "files made without end": "import itertools\nfor n in itertools.count(): open(f'{n}', 'wb').write(bytes(100_000))",
};

for (const [name, body] of Object.entries(GREEDY)) {
  test(`${name} is stopped at the memory limit, in plain words`, async ({ mount }) => {
    const widget = await mount({ memoryLimitMb: 32, timeoutMs: 20_000, visibleTests: SECOND_OF_THREE });
    const result = await widget.check(misbehaving(body));
    expect(statuses(result)).toEqual(["passed", "memory", "passed"]);
    expect(result.tests[1].message).toContain("32 MB");
  });
}

test("the memory limit is the same on every run, whatever another exercise was allowed", async ({ mount }) => {
  const fill =
    "items = []\ntry:\n  while True: items.append(bytearray(2**20))\nexcept MemoryError:\n  print(len(items))";
  const roomy = await mount({ memoryLimitMb: 200 });
  const tight = await mount({ memoryLimitMb: 40 });
  const first = Number((await tight.run(fill)).stdout);
  expect(first).toBeGreaterThanOrEqual(38);
  expect(first).toBeLessThanOrEqual(40);
  expect((await roomy.run("x = bytearray(80 * 2**20)")).error).toBeNull();
  expect(Number((await tight.run(fill)).stdout)).toBe(first);
});

for (const decorator of ["", "@functools.cache", "@functools.lru_cache(maxsize=64)"]) {
  test(`endless recursion ${decorator} is the learner's error, and depth 900 works`, async ({ mount }) => {
    const widget = await mount({
      visibleTests: codeTests("assert depth(900) == 900", "depth(-1)", "assert depth(3) == 3"),
    });
    const code = `import functools\n${decorator}\ndef depth(n):\n    return n and 1 + depth(n - 1)\n`;
    const result = await widget.check(code);
    expect(statuses(result)).toEqual(["passed", "errored", "passed"]);
    expect(result.tests[1].error).toMatchObject({ kind: "runtime", line: 4 });
    expect(result.tests[1].message).toContain("RecursionError");
    expect((await widget.run(`print("once")\n${code}print(depth(900))`)).stdout).toBe("once\n900\n");
  });
}

test("code past the size limit is refused as the learner's fault", async ({ mount }) => {
  const widget = await mount({ visibleTests: codeTests("pass") });
  const result = await widget.check(`# ${"x".repeat(100)}\n`.repeat(25_000));
  expect(result.grade).toBe("INCORRECT");
  expect(result.error.message).toContain("2 MB");
});
