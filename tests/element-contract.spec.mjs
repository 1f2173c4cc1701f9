import { expect, hostPage, test, widget } from "./support/fixtures.mjs";
import { button, DOUBLE, editorOf, listen, RIGHT, read, tag, write } from "./support/learner.mjs";
import { scriptEngine } from "./support/scripted-engine.mjs";

test("every member works before the WebAssembly has loaded, on an element outside the page", async ({ page, open }) => {
  const { promise: released, resolve: release } = deferred();
  await page.route("**/element.wasm", (route) => released.then(() => route.continue()));
  await open("");
  const early = await page.evaluate(
    ([exercise, right]) => {
      const element = document.createElement("python-exercise");
      element.exercise = { ...exercise, starterFiles: { "b.py": "y = 2" } };
      const starter = element.value;
      element.value = right;
      const files = element.files;
      window.checks = [element.check(), element.check()];
      element.value = "later";
      return { starter, files };
    },
    [DOUBLE, RIGHT],
  );
  expect(early).toEqual({ starter: DOUBLE.starterCode, files: { "student_solution.py": RIGHT, "b.py": "y = 2" } });
  release();
  const [overtaken, result] = await page.evaluate(() => Promise.all(window.checks));
  expect(overtaken).toMatchObject({ grade: "GRADING_ERROR", score: null, error: { kind: "cancelled" } });
  expect(result).toMatchObject({ exerciseId: "double", grade: "CORRECT", score: 1, code: RIGHT, error: null });
});

function deferred() {
  let resolve;
  const promise = new Promise((done) => {
    resolve = done;
  });
  return { promise, resolve };
}

test("properties set before the upgrade count, and a second copy of the script is harmless", async ({ page, site }) => {
  site.routes.set("/bare.html", '<!doctype html><python-exercise src="ignored.json"></python-exercise>');
  await page.goto(`${site.origin}/bare.html`);
  const seen = await page.evaluate(
    async ([exercise, value]) => {
      const globals = new Set(Object.keys(window));
      const element = Object.assign(document.querySelector("python-exercise"), { value, exercise });
      await import("/python-exercise.js");
      await import("/python-exercise.js?again");
      const { grade } = await element.check();
      return {
        grade,
        added: Object.keys(window).filter((name) => !globals.has(name) && Number.isNaN(Number(name))),
        sheets: document.styleSheets.length,
      };
    },
    [DOUBLE, RIGHT],
  );
  expect(seen).toEqual({ grade: "CORRECT", added: [], sheets: 0 });
});

test("inline children lose their common indent and nothing else", async ({ page, open }) => {
  await open(`
    <python-exercise id="inline">
      <h3 slot="title">Compare</h3>
      <p>Write <code>f</code>.</p>
      <script type="text/python" data-role="starter">
        def f(a, b, m):
            return a<b and m&1

        # &amp; <b>
      </script>
      <script type="text/python" data-role="test" data-name="odd">
        assert f(1, 2, 3) == 1
      </script>
      <script type="text/python" data-role="test" data-weight="3" data-hidden>
        assert f(1, 2, 2) == 1
      </script>
    </python-exercise>`);
  const { element, check } = widget(page.locator("python-exercise"));
  expect(await read(element, "value")).toBe("def f(a, b, m):\n    return a<b and m&1\n\n# &amp; <b>\n");
  expect(await check()).toMatchObject({ exerciseId: "inline", score: 0.25 });
  await expect(element.getByRole("textbox", { name: "Code for Compare" })).toBeVisible();
});

test("a mistyped child or field is the author's error, by name", async ({ page, open }) => {
  await open(`<python-exercise id="a"><script type="text/python" data-role="tset"></script></python-exercise>
    <python-exercise id="b"><script type="text/python" data-role="test" data-weight="two">pass</script></python-exercise>
    ${tag({ id: "c", starterCod: "" })}`);
  for (const [index, cause] of ["tset", "weight", "starterCode"].entries()) {
    const { element, check } = widget(page.locator("python-exercise").nth(index));
    expect((await check()).error).toMatchObject({ kind: "exercise", message: expect.stringContaining(cause) });
    await expect(element.getByText(cause).first()).toBeVisible();
  }
});

test("a broken exercise says why before any check", async ({ page, open }) => {
  await open(`<p><br></p>${tag({ id: "a", formatVersion: 99 })}${tag({ id: "b", timeoutMS: 1 })}`);
  await expect(page.getByText("version 99 is newer")).toBeVisible();
  await page.locator("python-exercise").last().hover();
  await expect(page.getByText("did you mean `timeoutMs`")).toBeVisible();
});

for (const file of ["element.wasm", "engine.js", "double.json"]) {
  test(`when ${file} fails to load, the result names it, the code stays and Retry works`, async ({
    page,
    site,
    open,
  }) => {
    site.routes.set("/double.json", `\ufeff${JSON.stringify(DOUBLE)}\r\n`);
    await page.route(`**/${file}`, (route) => route.fulfill({ status: 503 }));
    await open('<python-exercise src="double.json"></python-exercise>');
    const { element, check } = widget(page.locator("python-exercise"));
    const error = { kind: "infrastructure", message: expect.stringContaining(file) };
    expect(await check(RIGHT)).toMatchObject({ grade: "GRADING_ERROR", score: null, code: RIGHT, error });
    await page.unrouteAll();
    await button(element, "Retry").click();
    await expect(button(element, "Retry")).toBeHidden();
    await expect(editorOf(element)).toContainText("return n * 2");
    expect((await check()).grade).toBe("CORRECT");
  });
}

test("Retry stays when the exercise arrives after the WebAssembly has failed", async ({ page, open }) => {
  await page.route("**/element.wasm", (route) => route.abort());
  await open("<python-exercise></python-exercise>");
  await button(page, "Retry").waitFor();
  await page.locator("python-exercise").evaluate((self, exercise) => Object.assign(self, { exercise }), DOUBLE);
  await page.unrouteAll();
  await button(page, "Retry").click();
  await expect(editorOf(page)).toContainText("def double");
});

test("two exercises that run at once each show their own output", async ({ page, mount }) => {
  for (const letter of ["a", "b"]) {
    await mount({ starterCode: `import time\nfor _ in range(3):\n    print("${letter}")\n    time.sleep(0.05)` });
  }
  await page.locator("python-exercise").evaluateAll((all) => Promise.all(all.map((element) => element.run())));
  await expect(page.getByRole("log")).toHaveText(["a a a", "b b b"]);
});

test("a value set while a new src loads belongs to the new exercise", async ({ site, mount }) => {
  site.routes.set("/double.json", JSON.stringify(DOUBLE));
  const { element } = await mount({ starterCode: "old" });
  await write(element, "typed for the old one");
  const [result, value] = await element.evaluate(async (self, value) => {
    Object.assign(self, { src: "double.json", value });
    return [await self.check(), self.value];
  }, RIGHT);
  expect([result.exerciseId, result.grade, value]).toEqual(["double", "CORRECT", RIGHT]);
});

test("events report edits, tests, grades and runs, but not stopped checks or the host's own changes", async ({
  page,
  mount,
}) => {
  const { element, check, run } = await mount(DOUBLE);
  await editorOf(element).waitFor();
  const heard = await listen(page, "change", "test", "graded", "run");
  await element.evaluate(async (self) => {
    self.value = "while True: pass";
    const stopped = self.check();
    self.stop();
    await stopped;
  });
  await write(element, "print(1)");
  const result = await check(RIGHT);
  await run("print(2)");
  const events = await heard();
  expect(events.map(({ name }) => name)).toEqual(["change", "test", "test", "graded", "run"]);
  expect(events[0].detail.value).toBe("print(1)");
  expect(events[2].detail).toEqual({ index: 1, total: 2, test: { hidden: true, weight: 2, status: "passed" } });
  expect(events[3].detail).toEqual(result);
  expect(events[4].detail).toEqual({ stdout: "2\n", stderr: "", error: null });
});

test("nothing of Python is fetched until the learner shows intent", async ({ page, site, open }) => {
  await open(`<p><br></p>${tag(DOUBLE)}`);
  const element = page.locator("python-exercise");
  await editorOf(element).waitFor();
  expect(site.requests.filter((path) => path !== "/favicon.ico")).toEqual([
    "/page.html",
    "/python-exercise.js",
    "/element.wasm",
  ]);
  await element.hover();
  await expect.poll(() => site.requests).toContain("/pyodide/pyodide.asm.wasm");
});

test("the package attributes reach the engine as absolute URLs", async ({ page, site, mount }) => {
  scriptEngine({ page, site });
  const { element } = await mount(DOUBLE, { "package-base-url": "wheels/", "package-index-url": "/simple/" });
  await button(element, "Run").click();
  const hosting = await page.waitForFunction(() => window.scripted?.tasks[0]?.hosting);
  const [baseUrl, packageBaseUrl, packageIndexUrl] = ["page.html", "wheels/", "simple/"].map(
    (path) => `${site.origin}/${path}`,
  );
  expect(await hosting.jsonValue()).toEqual({ baseUrl, packageBaseUrl, packageIndexUrl });
});

test("a form submits the code, resets it and disables it", async ({ page, open }) => {
  await open(`<form><fieldset>${tag({ ...DOUBLE, starterFiles: { "b.py": "b" } }, 'name="answer"')}</fieldset></form>`);
  const element = page.locator("python-exercise");
  const submitted = () => page.evaluate(() => Object.fromEntries(new FormData(document.forms[0])));
  await write(element, "x = 1");
  expect(await submitted()).toEqual({ answer: "x = 1", "answer/b.py": "b" });
  await page.evaluate(() => document.forms[0].reset());
  expect((await submitted()).answer).toBe(DOUBLE.starterCode);
  await page.evaluate(() => document.querySelector("fieldset").toggleAttribute("disabled"));
  await expect(button(element, "Check")).toBeDisabled();
  expect(await submitted()).toEqual({});
});

test("readonly allows checking but no edits, and locked gives its reason and allows neither", async ({
  page,
  mount,
}) => {
  const { element } = await mount(DOUBLE, { readonly: "" });
  await editorOf(element).click();
  await page.keyboard.type("x");
  expect(await read(element, "value")).toBe(DOUBLE.starterCode);
  await expect(button(element, "Check")).toBeEnabled();
  await element.evaluate((self) => Object.assign(self, { readOnly: false, locked: "Do <b>A</b> first." }));
  await expect(element.getByText("Do <b>A</b> first.")).toBeVisible();
  await expect(button(element, "Check")).toBeDisabled();
  await element.evaluate((self) => self.removeAttribute("locked"));
  await write(element, "x");
  expect(await read(element, "value")).toBe("x");
});

test("moving keeps the work and the run; removal stops the run and frees the workers", async ({
  page,
  site,
  mount,
}) => {
  const engine = scriptEngine({ page, site });
  const { element } = await mount(DOUBLE, { "without-drafts": "" });
  await write(element, "mine");
  await button(element, "Run").click();
  await engine.tell({ type: "started" });
  const handle = await element.elementHandle();
  const isStopped = () => page.evaluate(() => window.scripted.tasks[0].stopped);
  await handle.evaluate((self) => document.body.append(self));
  expect(await isStopped()).toBe(false);
  await handle.evaluate((self) => self.remove());
  expect(await isStopped()).toBe(true);
  await page.waitForFunction(() => window.scripted.released > 0);
  await handle.evaluate((self) => document.body.append(self));
  await expect(editorOf(element)).toHaveText("mine");
});

test("state carries files, hints and the last result to another element, which does not grade again", async ({
  page,
  mount,
}) => {
  const exercise = { ...DOUBLE, hints: ["Multiply."] };
  const first = await mount(exercise, { "without-drafts": "" });
  await button(first.element, "Hint").click();
  const result = await first.check(RIGHT);
  const state = JSON.parse(JSON.stringify(await read(first.element, "state")));
  expect(state).toMatchObject({ version: 1, exerciseId: "double", hintsShown: 1, result });

  const heard = await listen(page, "graded");
  const { element } = await mount(exercise, { "without-drafts": "" });
  await element.evaluate((self, state) => Object.assign(self, { state: { ...state, version: 2 } }), state);
  await expect(element.getByText("could not be restored")).toBeVisible();
  await element.evaluate((self, state) => Object.assign(self, { state }), state);
  await expect(element.getByRole("status")).toContainText("Correct");
  await expect(element.getByText("Multiply.")).toBeVisible();
  expect(await read(element, "state")).toEqual(state);
  expect(await heard()).toEqual([]);
});

test("a state offered late leaves the learner's edits, and lets them choose", async ({ mount }) => {
  const { element } = await mount(DOUBLE);
  await write(element, "mine");
  await element.evaluate((self) =>
    self.offerState({ version: 1, exerciseId: "double", files: { "student_solution.py": "saved" } }),
  );
  expect(await read(element, "value")).toBe("mine");
  await button(element, "Use that version").click();
  await expect(editorOf(element)).toHaveText("saved");
  await button(element, "Undo").click();
  await expect(editorOf(element)).toHaveText("mine");
});

test("markup and script links in an author's texts stay text", async ({ mount }) => {
  const nasty = "<img src=x onerror=alert(1)> [link](javascript:alert(1))";
  const { element, check } = await mount({
    title: nasty,
    instructions: nasty,
    hints: [nasty],
    visibleTests: [{ name: nasty, hint: nasty, code: `raise ValueError(${JSON.stringify(nasty)})` }],
  });
  await check();
  await button(element, "Hint").click();
  await expect.poll(() => element.getByText(nasty).count()).toBeGreaterThanOrEqual(6);
  await expect(element.locator("img, a")).toHaveCount(0);
});

test("Markdown keeps safe addresses, relative to the exercise, and nests its headings", async ({
  page,
  site,
  open,
}) => {
  const unsafe = [
    "[a](JaVa&#9;script&colon;x)",
    "<javascript:x>",
    "[a](data:text/html,x)",
    "[a][b]\n\n[b]: vbscript:x",
  ];
  const instructions = [
    "# One",
    "### Two",
    "[safe](notes.html)",
    "```python\nif a<b: pass\n```",
    "<div>raw</div>",
    ...unsafe,
  ].join("\n\n");
  site.routes.set("/week/a.json", JSON.stringify({ id: "a", instructions }));
  await open('<python-exercise src="week/a.json"></python-exercise>');
  await editorOf(page).waitFor();
  const links = await page.getByRole("link").evaluateAll((links) => links.map(({ href }) => href));
  expect(links[0]).toBe(`${site.origin}/week/notes.html`);
  expect(links.filter((href) => !href.startsWith(site.origin))).toEqual([]);
  await expect(page.getByRole("heading", { level: 4 })).toHaveText("Two");
  await expect(page.locator("pre code")).toHaveText("if a<b: pass");
  await expect(page.getByText("<div>raw</div>")).toBeVisible();
});

test("the editor is styled and usable under a policy with no unsafe-inline", async ({ page, site }) => {
  site.routes.set("/strict.html", (_, response) => {
    response.setHeader("Content-Security-Policy", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'");
    response.setHeader("Content-Type", "text/html");
    response.end(hostPage(tag({ ...DOUBLE, starterCode: "", instructions: "|a|\n|-:|\n|1|" })));
  });
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener("securitypolicyviolation", (event) => window.violations.push(event.effectiveDirective));
  });
  await page.goto(`${site.origin}/strict.html`);
  const element = page.locator("python-exercise");
  await editorOf(element).click();
  await page.keyboard.type("double = lambda n: n * 2");
  await expect(element.locator(".cm-scroller")).toHaveCSS("display", "flex");
  await button(element, "Check").click();
  await expect(element.getByRole("status")).toContainText("Correct");
  expect(await page.evaluate(() => window.violations)).toEqual([]);
});

test("of 50 exercises only those near the viewport have an editor, and the keyboard reaches the rest", async ({
  page,
  open,
}) => {
  await open(Array.from({ length: 50 }, (_, index) => tag({ ...DOUBLE, id: `e${index}` })).join(""));
  await editorOf(page).first().waitFor();
  expect(await editorOf(page).count()).toBeLessThan(8);
  const last = page.locator("python-exercise").last();
  await last.evaluate((self) => self.focus());
  await expect(editorOf(last)).toBeFocused();
});

test("the page does not jump when the WebAssembly arrives", async ({ page, open }) => {
  const { promise: released, resolve: release } = deferred();
  await page.route("**/element.wasm", (route) => released.then(() => route.continue()));
  await open(
    tag({
      ...DOUBLE,
      instructions: "One `line`.\n\nAnother.",
      starterCode: "x = 1\n".repeat(12),
      starterFiles: { "b.py": "" },
    }),
  );
  const element = page.locator("python-exercise");
  const before = await element.boundingBox();
  release();
  await editorOf(element).waitFor();
  expect(Math.abs((await element.boundingBox()).height - before.height)).toBeLessThan(3);
});
