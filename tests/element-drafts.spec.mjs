import { readFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures.mjs";
import { button, DOUBLE, editorOf, listen, RIGHT, read, tag, write } from "./support/learner.mjs";

const exerciseIn = (page) => page.locator("python-exercise");

test("work and its last result return after a reload, with a way to start fresh", async ({ page, open }) => {
  await open(tag(DOUBLE));
  const element = exerciseIn(page);
  await write(element, RIGHT);
  await button(element, "Check").click();
  await expect(element.getByRole("status")).toContainText("Correct");
  await page.reload();
  await expect(element.getByRole("status")).toContainText("Correct");
  expect(await read(element, "value")).toBe(RIGHT);
  await button(element, "Start fresh").click();
  expect(await read(element, "value")).toBe(DOUBLE.starterCode);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("Reset can be undone, and both count as the learner's edits", async ({ page, mount }) => {
  const { element } = await mount(DOUBLE);
  await write(element, "mine");
  const heard = await listen(page, "change");
  await button(element, "Reset").click();
  await expect(editorOf(element)).toContainText("def double");
  await button(element, "Undo").click();
  await expect(editorOf(element)).toHaveText("mine");
  expect((await heard()).map(({ detail }) => detail.value)).toEqual([DOUBLE.starterCode, "mine"]);
});

test("each learner has their own draft, and undo does not reach another's", async ({ page, mount }) => {
  const { element } = await mount(DOUBLE, { learner: "ada" });
  await write(element, "ada's");
  await element.evaluate((self) => self.setAttribute("learner", "lin"));
  await expect(editorOf(element)).toContainText("def double");
  await editorOf(element).click();
  await page.keyboard.press("ControlOrMeta+z");
  expect(await read(element, "value")).toBe(DOUBLE.starterCode);
  await element.evaluate((self) => self.setAttribute("learner", "ada"));
  await expect(editorOf(element)).toHaveText("ada's");
});

test("nothing is stored without drafts, or for a value that the host sets", async ({ page, mount }) => {
  await write((await mount(DOUBLE, { "without-drafts": "" })).element, "mine");
  await (await mount({ ...DOUBLE, id: "other" })).check(RIGHT);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("a value from the host wins over a draft, which stays on offer", async ({ page, open }) => {
  await open(tag(DOUBLE));
  const element = exerciseIn(page);
  await write(element, "mine");
  await page.reload();
  await element.evaluate((self) => Object.assign(self, { value: "the host's" }));
  await expect(editorOf(element)).toHaveText("the host's");
  await button(element, "Use that version").click();
  await expect(editorOf(element)).toHaveText("mine");
});

test("a second tab follows the first, and what it replaces can be brought back", async ({ page, context, open }) => {
  await open(tag(DOUBLE));
  const other = await context.newPage();
  await other.goto(page.url());
  await write(exerciseIn(page), "first");
  await expect(editorOf(other)).toHaveText("first");
  await write(exerciseIn(other), "second");
  await expect(editorOf(page)).toHaveText("second");
  await button(page, "Undo").click();
  await expect(editorOf(page)).toHaveText("first");
});

test("a changed starter keeps edited work and says so, but replaces an unedited one", async ({ page, open }) => {
  const exercises = (starterCode) => ["a", "b"].map((id) => tag({ id, starterCode, hints: ["Think."] })).join("");
  await open(exercises("old"));
  const [edited, unedited] = await exerciseIn(page).all();
  await write(edited, "mine");
  await button(unedited, "Hint").click();
  await open(exercises("new"));
  await expect(edited.getByText("the starter code has changed")).toBeVisible();
  await expect(editorOf(page)).toHaveText(["mine", "new"]);
});

const BROKEN_STORAGE = {
  full() {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  blocked() {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("blocked", "SecurityError");
      },
    });
  },
};

for (const [fault, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`with ${fault} storage the learner is told, and can download their code`, async ({ page, mount }) => {
    await page.addInitScript(`({${breakStorage}}).${fault}()`);
    const { element } = await mount(DOUBLE);
    await write(element, "mine = 'é'");
    await expect(element.getByText("cannot save your work")).toBeVisible();
    const [download] = await Promise.all([page.waitForEvent("download"), button(element, "Download").click()]);
    expect(download.suggestedFilename()).toBe("double.py");
    expect(await readFile(await download.path(), "utf8")).toBe("mine = 'é'");
  });
}

test("a file opens without its byte-order mark, and one that is not text is refused", async ({ page, mount }) => {
  const { element } = await mount(DOUBLE);
  await button(element, "More tools").click();
  const pick = async (buffer) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(element, "Open a file").click()]);
    await chooser.setFiles({ name: "a.py", mimeType: "text/plain", buffer });
  };
  await pick(Buffer.from("\ufeffx = 1"));
  await expect(editorOf(element)).toHaveText("x = 1");
  await pick(Buffer.from([0xff, 0xfe, 0]));
  await expect(element.getByText("could not be opened")).toBeVisible();
  expect(await read(element, "value")).toBe("x = 1");
});
