// Runs the manual's examples as they are written. `hosting/` runs the titled ones of `docs/hosting.md`.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { BINARY, newCourse } from "./support/command-line.mjs";
import { EXAMPLES, examplesIn } from "./support/examples.mjs";
import { expect, test, widget } from "./support/fixtures.mjs";
import { button, DOUBLE, RIGHT } from "./support/learner.mjs";

const exercises = EXAMPLES.filter(({ language }) => language === "json").map(({ text }) => JSON.parse(text));

test("every exercise in the docs is solved by its solution and not by its starter", async ({ mount }) => {
  expect(exercises.length).toBeGreaterThan(10);
  for (const exercise of exercises) {
    const { check } = await mount(exercise);
    expect.soft((await check()).grade, exercise.id).toMatch(/^(INCORRECT|PARTIALLY_CORRECT)$/);
    expect.soft(await check(exercise.solution), exercise.id).toMatchObject({ grade: "CORRECT", error: null });
  }
});

test("every piece of HTML in the docs grades its exercises", async ({ open, page, site }) => {
  const pieces = EXAMPLES.filter(({ language, title }) => language === "html" && !title);
  expect(pieces.length).toBeGreaterThan(3);
  for (const path of ["exercises/median", "double", "triple"])
    site.routes.set(`/${path}.json`, JSON.stringify({ ...DOUBLE, id: path }));
  for (const { text } of pieces) {
    await open(text);
    const { check } = widget(page.locator("python-exercise").last());
    expect.soft((await check()).grade, text).toBe("INCORRECT");
    expect.soft((await check(RIGHT)).grade, text).toBe("CORRECT");
    if (text.includes("<form")) {
      const fields = await page.evaluate(() => Object.fromEntries(new FormData(document.forms[0])));
      expect(fields).toEqual({ answer: RIGHT, score: "1" });
    }
  }
});

test("the example of a language rewords the buttons", async ({ mount, page }) => {
  const { element } = await mount(DOUBLE, { lang: "nl" });
  await page.addScriptTag({ type: "module", content: examplesIn("docs/element.md", "js")[0] });
  await expect(button(element, "Controleer")).toBeVisible();
});

test("the example of CSS holds room before the script has run", async ({ page }) => {
  await page.setContent(`<style>${examplesIn("docs/element.md", "css")[0]}</style><python-exercise></python-exercise>`);
  expect((await page.locator("python-exercise").boundingBox()).height).toBe(320);
});

test("the example of a drawing's test tells a square from a triangle", async ({ mount }) => {
  const { check } = await mount({ visibleTests: [{ code: examplesIn("docs/learning.md", "python")[0] }] });
  const polygon = (sides) =>
    `from turtle import *\ndef square(size):\n  for _ in range(${sides}):\n    forward(size)\n    left(360 / ${sides})`;
  expect((await check(polygon(4))).grade).toBe("CORRECT");
  expect((await check(polygon(3))).grade).toBe("INCORRECT");
});

test("the examples of mistakes are the messages that authors get", async ({ mount }) => {
  const mistakes = [
    { hiddenTests: [{ functionName: "f", cases: [{ args: [] }, { args: [] }, { arg: [] }] }] },
    {
      visibleTests: [{ name: "empty", code: "pass" }],
      feedback: ["empty", "emtpy"].map((name) => ({ when: [`${name}::passed`], message: "Well done." })),
    },
  ];
  const messages = examplesIn("docs/authoring.md", "text")[0].trim().split("\n");
  for (const [index, message] of messages.entries())
    expect((await (await mount(mistakes[index])).check()).error.message).toContain(message);
});

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a test's needs from this pattern
test("the command line's examples make, prove, publish and grade a course", async ({}, testInfo) => {
  const made = await newCourse(testInfo, "made");
  const cwd = `${made}/made`;
  const solution = readFileSync(`${cwd}/median/solution.py`, "utf8");
  const handedIn = { "Ada Example_17_assignsubmission_file_/median.py": strToU8(solution) };
  writeFileSync(`${cwd}/moodle.zip`, zipSync(handedIn));
  const run = (...args) => execFileSync(BINARY, args, { cwd, encoding: "utf8" });
  const commands = examplesIn("docs/cli.md", "sh")[0].match(/(?<=^python-exercise )[^#\n]+/gm);
  // `cli.spec.mjs` runs the preview, which does not end by itself.
  for (const command of commands.filter((command) => !command.startsWith("serve"))) run(...command.trim().split(" "));
  expect(readFileSync(`${cwd}/marks.csv`, "utf8")).toMatch(/^Ada Example,17,.*,1,$/m);
  for (const file of ["class.html", "site/index.html"]) expect(existsSync(`${cwd}/${file}`), file).toBe(true);

  writeFileSync(`${cwd}/median/exercise.toml`, examplesIn("docs/cli.md", "toml")[0]);
  cpSync(`${cwd}/marks.csv`, `${cwd}/median/scores.csv`);
  run("check", "median");
  const { visibleTests, fixtures } = JSON.parse(run("export", "median"));
  expect([visibleTests[0].weight, fixtures[0].path]).toEqual([2, "scores.csv"]);
});
