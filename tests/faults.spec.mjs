// Downloads and workers that fail. Each ends in the right result or a clear error, and no work is lost.

import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { findChromium } from "./support/browsers.mjs";
import { codeTests, expect, hostPage, statuses, test, widget } from "./support/fixtures.mjs";
import { tag } from "./support/learner.mjs";

const EXERCISE = {
  visibleTests: [{ file: "test_x.py", source: "from student_solution import x\ndef test_x(): assert x == 1" }],
};

const DAMAGE = {
  missing: () => (_, response) => response.writeHead(404).end(),
  "cut off": (bytes) => (_, response) => {
    response.writeHead(200, { "Content-Length": bytes.length });
    response.write(bytes.subarray(0, bytes.length >> 1), () => response.destroy());
  },
  "corrupted and cached": (bytes) => (_, response) => {
    const changed = Buffer.from(bytes);
    changed[bytes.length >> 1] ^= 1;
    response.writeHead(200, { "Cache-Control": "max-age=3600" }).end(changed);
  },
};

const PYTHON = ["pyodide.asm.wasm", "python_stdlib.zip", "python.snapshot", "pytest.snapshot"];

for (const path of ["/engine.wasm", ...PYTHON.map((name) => `/pyodide/${name}`)]) {
  const name = path.split("/").pop();
  test(`a missing, cut or corrupted ${name} is named, and Retry works`, async ({ mount, site, page }) => {
    const widget = await mount(EXERCISE);
    for (const [how, damage] of Object.entries(DAMAGE)) {
      site.routes.set(path, damage(readFileSync(`dist${path}`)));
      const result = await widget.check("x = 1");
      expect(result, how).toMatchObject({ grade: "GRADING_ERROR", score: null, code: "x = 1" });
      expect(result.error, how).toMatchObject({ kind: "infrastructure", message: expect.stringContaining(name) });
    }
    site.routes.delete(path);
    const graded = page.evaluate(
      () => new Promise((resolve) => addEventListener("python-exercise-graded", ({ detail }) => resolve(detail))),
    );
    await widget.element.getByRole("button", { name: /retry|try again/i }).click();
    expect((await graded).grade).toBe("CORRECT");
    await expect(page.locator("iframe")).toHaveCount(1);
  });
}

test("the sandbox opens in another way when its script is missing or cut off", async ({ mount, site, page }) => {
  await mount(EXERCISE);
  for (const how of ["missing", "cut off"]) {
    site.routes.set("/pyodide/frame.js", DAMAGE[how](readFileSync("dist/pyodide/frame.js")));
    await page.reload();
    const grade = await page.evaluate(
      async (exercise) => {
        const element = Object.assign(document.createElement("python-exercise"), { exercise, value: "x = 1" });
        return (await element.check()).grade;
      },
      { id: "x", ...EXERCISE },
    );
    expect(grade, how).toBe("CORRECT");
  }
});

test("a wrong fixture URL is named, and the next check tries it again", async ({ mount, site }) => {
  const widget = await mount({
    fixtures: [{ path: "a.csv", url: "late.csv" }],
    visibleTests: codeTests("assert open('a.csv').read() == 'x'"),
  });
  expect((await widget.check("")).error).toMatchObject({
    kind: "infrastructure",
    message: expect.stringContaining("late.csv"),
  });
  site.routes.set("/late.csv", "x");
  expect((await widget.check()).grade).toBe("CORRECT");
});

test("a worker that dies while idle is replaced, and no test is blamed", async ({ mount, page }) => {
  const widget = await mount({ visibleTests: codeTests("assert x == 1") });
  await widget.check("x = 1");
  for (const worker of page.workers()) await worker.evaluate(() => close());
  expect((await widget.check()).grade).toBe("CORRECT");
});

test("a worker that is killed at any moment of a check changes no verdict", async ({ mount, page }) => {
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      postMessage(...message) {
        window.newest = this;
        super.postMessage(...message);
      }
    };
  });
  const slow = "import time; time.sleep(0.05)\nassert x == ";
  const widget = await mount({ timeoutMs: 500, visibleTests: codeTests(`${slow}1`, `${slow}2`, `${slow}1`) });
  await widget.check("x = 1");
  const workers = [];
  page.on("worker", (worker) => workers.push(worker));
  const delays = [25, 60, 95, 130];
  for (const delay of delays) {
    await page.frames()[1].evaluate((delay) => setTimeout(() => window.newest.terminate(), delay), delay);
    expect(statuses(await widget.check()), `after ${delay} ms`).toEqual(["passed", "failed", "passed"]);
  }
  expect(workers.length).toBeGreaterThanOrEqual(delays.length);
});

test("a worker that is killed while it starts is replaced", async ({ mount, page, site }) => {
  const stdlib = "/pyodide/python_stdlib.zip";
  site.routes.set(stdlib, async (_, response) => {
    const worker = page.workers()[0] ?? (await page.waitForEvent("worker"));
    await worker.evaluate(() => close());
    response.end(readFileSync(`dist${stdlib}`));
  });
  expect((await (await mount(EXERCISE)).check("x = 1")).grade).toBe("CORRECT");
});

test("a crash of the sandbox's process changes no verdict", async ({ playwright, site }) => {
  // A full browser gives the frame a process of its own, which is what it ends when memory runs short.
  const browser = await playwright.chromium.launch({ executablePath: findChromium(), args: ["--site-per-process"] });
  try {
    const page = await browser.newPage();
    const slow = "import time; time.sleep(0.3)\nassert x == ";
    const exercise = { id: "x", timeoutMs: 1000, visibleTests: codeTests(`${slow}1`, `${slow}2`) };
    site.routes.set("/page.html", hostPage(tag(exercise)));
    await page.goto(`${site.origin}/page.html`);
    const { check, element } = widget(page.locator("python-exercise"));
    await check("x = 1");
    const sandbox = await page.context().newCDPSession(page.frames()[1]);
    // Playwright gives a page up when one of its frames crashes, so the page reports by itself.
    const reported = new Promise((resolve) => site.routes.set("/seen", (request) => resolve(json(request))));
    await element.evaluate((self) => {
      const frame = document.querySelector("iframe");
      const report = (result) => JSON.stringify({ result, isReplaced: !frame.isConnected });
      self.check().then((result) => fetch("/seen", { method: "POST", body: report(result) }));
    });
    sandbox.send("Page.crash").catch(() => {});
    const { result, isReplaced } = await reported;
    expect([statuses(result), isReplaced]).toEqual([["passed", "failed"], true]);
  } finally {
    await browser.close();
  }
});

test("a sandbox that is removed at any moment of a check changes no verdict", async ({ mount, page }) => {
  const slow = "import time; time.sleep(0.05)\nassert x == ";
  const widget = await mount({ timeoutMs: 1000, visibleTests: codeTests(`${slow}1`, `${slow}2`, `${slow}1`) });
  await widget.check("x = 1");
  for (const delay of [0, 30, 80, 140]) {
    await page.evaluate((delay) => setTimeout(() => document.querySelector("iframe").remove(), delay), delay);
    expect(statuses(await widget.check()), `after ${delay} ms`).toEqual(["passed", "failed", "passed"]);
  }
});

test("many exercises checked at once share a few workers and get their own results", async ({ mount, page }) => {
  const widgets = [];
  for (let n = 0; n < 12; n++)
    widgets.push(
      await mount({
        fixtures: [{ path: "n", content: `${n}` }],
        visibleTests: codeTests("print(open('n').read(), x)"),
      }),
    );
  const results = await Promise.all(widgets.map((widget, n) => widget.check(`x = ${n}`)));
  expect(results.map((result) => result.stdout)).toEqual(widgets.map((_, n) => `${n} ${n}\n`));
  expect(page.workers().length).toBeLessThanOrEqual(4);
});

test("programs left waiting for input never block another exercise", async ({ mount }) => {
  for (let n = 0; n < 5; n++) {
    const widget = await mount({ starterCode: "input('Well?')" });
    await widget.element.evaluate((self) => void self.run());
    await expect(widget.element.getByText("Well?", { exact: true })).toBeVisible();
  }
  expect((await (await mount({ visibleTests: codeTests("pass") })).check("")).grade).toBe("CORRECT");
});
