import { expect, test } from "./support/fixtures.mjs";
import { button, DOUBLE, editorOf, read, write } from "./support/learner.mjs";
import { checked, scriptEngine, visible } from "./support/scripted-engine.mjs";
import { everyState } from "./support/states.mjs";

test("input() asks inline, after the earlier output", async ({ page, mount }) => {
  const { element } = await mount({
    starterCode: 'print("Hi")\nprint(sum([int(input(f"n{i}? ")) for i in range(2)]))',
  });
  await expect(button(element, "Check")).toBeHidden();
  await button(element, "Run").click();
  for (const [index, answer] of ["3", "4"].entries()) {
    await expect(element.getByRole("log").getByRole("textbox", { name: `n${index}?` })).toBeFocused();
    await page.keyboard.type(`${answer}\n`);
  }
  await expect(element.getByRole("status")).toHaveText("Finished");
  expect(await element.getByRole("log").textContent()).toBe("Hi\nn0? 3\nn1? 4\n7\n");
});

test("output shows while the program runs, Stop ends it, and the next run works", async ({ mount }) => {
  const { element, run } = await mount({
    timeoutMs: 60_000,
    starterCode: 'import time\nprint("one")\ntime.sleep(50)\nprint("two")',
  });
  await button(element, "Run").click();
  await expect(element.getByRole("log")).toHaveText("one");
  await button(element, "Stop").click();
  await expect(element.getByRole("status")).toHaveText("Stopped");
  await run("print(3)");
  await expect(element.getByRole("log")).toHaveText("3");
});

test("a flood of output shows only its end", async ({ mount }) => {
  const { element, run } = await mount({});
  await run("for i in range(100_000): print(i)");
  await expect(element.getByRole("log")).toContainText("99999");
  await expect(element.getByText("Earlier output is not shown.")).toBeVisible();
  expect((await element.getByRole("log").textContent()).length).toBeLessThan(10_000);
});

test("of 2,000 tests the failed ones come first, a page at a time", async ({ page, site, mount }) => {
  const engine = scriptEngine({ page, site });
  const { element } = await mount(DOUBLE);
  await button(element, "Check").click();
  const tests = Array.from({ length: 2000 }, (_, index) =>
    visible(`case ${index}`, index === 1500 ? "failed" : "passed"),
  );
  await engine.end(checked({ grade: "PARTIALLY_CORRECT", score: 0.9995, tests }));
  await expect(element.getByRole("status")).toContainText(/1999 of 2000 tests passed.*99%/);
  await expect(element.getByRole("listitem").first()).toContainText("case 1500");
  await expect(element.getByText(/^case/)).toHaveCount(30);
  await element.getByRole("button", { name: "Show more" }).click();
  await expect(element.getByText(/^case/)).toHaveCount(60);
});

test("an error marks the learner's own line until they edit", async ({ page, mount }) => {
  const { element, run } = await mount({ setupCode: "pass\n".repeat(20) });
  await run("x = 0\ny = 1 / x\nz = 2");
  await expect(element.locator(".error-line")).toHaveText("y = 1 / x");
  await button(element, "Line 2").click();
  await expect(editorOf(element)).toBeFocused();
  await page.keyboard.type("#");
  await expect(element.locator(".error-line")).toHaveCount(0);
  expect(await read(element, "value")).toContain("\n#y");
});

test("curly quotes are fixed in one click, which is not offered once the code has changed", async ({ mount }) => {
  const { element, run } = await mount({});
  await run("print(“hi”, 'a ’b')");
  await button(element, "Fix it for me").click();
  expect(await read(element, "value")).toBe("print(\"hi\", 'a ’b')");
  await run("print(“hi”)");
  await expect(button(element, "Fix it for me")).toBeVisible();
  await write(element, "newer");
  await expect(button(element, "Fix it for me")).toBeHidden();
});

test("hidden tests show as a total, and their arguments nowhere", async ({ mount }) => {
  const hiddenTests = [731, 947].map((n) => ({ name: `secret ${n}`, code: `assert double(${n}) == ${2 * n}` }));
  const { element, check } = await mount({ ...DOUBLE, hiddenTests });
  await check("def double(n):\n    print(n)\n    if n == 2: return 4\n    raise ValueError(n)");
  await expect(element.getByText("0 of 2 hidden tests passed")).toBeVisible();
  expect(await element.evaluate((self) => self.shadowRoot.innerHTML)).not.toMatch(/secret|731|947/);
});

test("a failed test can be stepped through, forwards and backwards", async ({ page, mount }) => {
  const { element, check } = await mount(DOUBLE);
  await check("def double(n):\n    twice = n + 1\n    return twice\n");
  await button(element, "Step through this test").click();
  await expect(button(element, "Next step")).toBeFocused();
  await button(element, "Last step").click();
  await expect(element.locator(".scope").last()).toContainText(/double\(\).*twice\s*3/);
  await element.getByRole("slider").focus();
  for (const _ of [1, 2]) await page.keyboard.press("ArrowLeft");
  await expect(element.locator(".step-line")).toHaveText("twice = n + 1");
  await button(element, "Close").click();
  await expect(element.getByText("Return it.")).toBeVisible();
});

test("three runs that draw leave one picture", async ({ mount }) => {
  const { element, run } = await mount({});
  for (const size of [10, 20, 30]) await run(`import turtle\nturtle.forward(${size})\nturtle.done()`);
  await expect(element.getByRole("img")).toHaveCount(1);
  await expect.poll(() => read(element.getByRole("img"), "naturalWidth")).toBeGreaterThan(0);
});

test("hints come one at a time, then the scaffolder's, or built-in advice if it fails", async ({ mount }) => {
  const { element, check } = await mount({ ...DOUBLE, hints: ["First.", "Second."] });
  await button(element, "Hint").click();
  await expect(element.getByText("First.")).toBeVisible();
  await expect(element.getByText("Second.")).toBeHidden();
  await button(element, "Next hint").click();
  await expect(button(element, "Hint")).toBeHidden();
  await check("def double(n): return 4");
  await element.evaluate((self) => {
    self.scaffolder = async (code, result) => `**${code.length}** ${result.grade}`;
  });
  await button(element, "Hint").click();
  await expect(element.getByText("23 PARTIALLY_CORRECT")).toBeVisible();
  await element.evaluate((self) => {
    self.scaffolder = () => Promise.reject(new Error("offline"));
  });
  await button(element, "Hint").click();
  await expect(element.getByText("The visible tests pass")).toBeVisible();
});

test("broken rules, feedback, the learner's own tests and style are each shown", async ({ page, site, mount }) => {
  const element = page.locator("python-exercise");
  for await (const state of everyState({ page, site, mount })) {
    if (state === "partly correct") {
      await expect(element.locator(".diff-line")).toHaveText(["Count: 4", "ExpectedMedian: 2.5", "ActualMedian: 3·"]);
    } else if (state === "rules") {
      const rows = element.getByRole("listitem");
      await expect(rows.filter({ hasText: "Do not use sorted." })).toContainText(/Line 3.*Not met/);
      await expect(rows.filter({ hasText: "Forgets to sort" })).toContainText(/Bug not caught.*Try an unsorted list/);
      await expect(rows.filter({ hasText: "E225" })).toContainText("Line 4");
      await expect(element.getByText("Now think about even counts.")).toBeVisible();
      break;
    }
  }
});

test("after a rush of checks the page shows the last one", async ({ mount }) => {
  const { element } = await mount(DOUBLE);
  await element.evaluate(async (self) => {
    for (let factor = 40; factor >= 2; factor--) {
      self.value = `def double(n): return n * ${factor}`;
      await self.check();
    }
  });
  await expect(element.getByRole("status")).toContainText("100%");
  await expect(editorOf(element)).toHaveText("def double(n): return n * 2");
});
