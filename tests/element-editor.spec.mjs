import { expect, test } from "./support/fixtures.mjs";
import { button, DOUBLE, editorOf, RIGHT, read, write } from "./support/learner.mjs";

test("Tab indents, and the way out is shown and works", async ({ page, mount }) => {
  const { element } = await mount(DOUBLE);
  await write(element, "if x:");
  for (const key of ["Enter", "Tab", "1"]) await page.keyboard.press(key);
  expect(await read(element, "value")).toBe("if x:\n        1");
  await expect(element.getByText("Esc, then Tab leaves the editor")).toBeVisible();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(button(element, "Check")).toBeFocused();
});

test("shortcuts run and check without changing the code", async ({ page, mount }) => {
  const { element } = await mount(DOUBLE);
  const code = `${RIGHT}print(double(21))`;
  await write(element, code);
  await page.keyboard.press("Control+Enter");
  await expect(element.getByRole("log")).toHaveText("42");
  await page.keyboard.press("Control+Shift+Enter");
  await expect(element.getByRole("status")).toContainText("Correct");
  expect(await read(element, "value")).toBe(code);
});

test("a page's one-key shortcuts do not take what is typed", async ({ page, mount }) => {
  const { element } = await mount({});
  await page.evaluate(() => addEventListener("keydown", (event) => event.key === "/" && event.preventDefault()));
  await editorOf(element).click();
  await page.keyboard.type("1/2");
  expect(await read(element, "value")).toBe("1/2");
});

test("Tab takes a suggestion of the learner's own names, and Enter never does", async ({ page, mount }) => {
  const { element } = await mount({});
  await write(element, "total_price = 1\n");
  for (const key of ["Enter", "Tab"]) {
    await page.keyboard.type("tot");
    await expect(element.getByRole("option", { name: "total_price" })).toBeVisible();
    // CodeMirror ignores keys for a moment after its list opens.
    await page.waitForTimeout(150);
    await page.keyboard.press(key);
  }
  expect(await read(element, "value")).toBe("total_price = 1\ntot\ntotal_price");
});

test("a syntax mistake is underlined once the cursor has left its line", async ({ page, mount }) => {
  const { element } = await mount({});
  const marks = element.locator(".syntax-mark");
  await write(element, "x = 1\ny = 2 +* 3");
  await expect(marks).toHaveCount(0);
  await page.keyboard.press("ArrowUp");
  await expect(marks).toHaveCount(1);
  await write(element, `${RIGHT}half = 1. / 2\nprint(double(2))`);
  await expect(marks).toHaveCount(0);
});

test("each file has a tab with its own text, and only visible fixtures can be seen", async ({ mount }) => {
  const { element } = await mount({
    starterCode: "main",
    starterFiles: { "helpers.py": "" },
    fixtures: [
      { path: "data.csv", content: "a,b" },
      { path: "secret.csv", content: "c", hidden: true },
    ],
  });
  await expect(element.getByRole("group", { name: "Files" }).getByRole("button")).toHaveText([
    "student_solution.py",
    "helpers.py",
    "data.csv",
  ]);
  await button(element, "helpers.py").click();
  await write(element, "helper");
  await button(element, "data.csv").click();
  await expect(element.getByText("a,b")).toBeVisible();
  await button(element, "student_solution.py").click();
  await expect(editorOf(element)).toHaveText("main");
  expect(await read(element, "files")).toEqual({ "student_solution.py": "main", "helpers.py": "helper" });
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true });

  test("a row of keys types what is hard to reach", async ({ mount }) => {
    const { element } = await mount({});
    await editorOf(element).tap();
    for (const key of ["Indent", "[", ":"]) await button(element, key).tap();
    expect(await read(element, "value")).toBe("    [:");
    await expect(editorOf(element)).toBeFocused();
  });
});

test("suggestions never cover the toolbar", async ({ page, mount }) => {
  const { element } = await mount({});
  await write(element, "a = 1\nb = 2\nc = 3\nd = 4\n");
  await page.keyboard.type("t");
  const list = element.locator(".cm-tooltip-autocomplete");
  await expect(list).toBeInViewport();
  const [{ y, height }, toolbar] = await Promise.all(
    [list, element.locator(".toolbar")].map((part) => part.boundingBox()),
  );
  expect(y + height).toBeLessThanOrEqual(toolbar.y);
});
