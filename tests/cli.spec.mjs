import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { strToU8, zipSync } from "fflate";
import { BINARY, newCourse } from "./support/command-line.mjs";
import { expect, test, widget } from "./support/fixtures.mjs";
import { serve } from "./support/server.mjs";

const DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';

test("a built site grades under a sub-path, with its packages and pictures and no other host", async ({
  page,
  site: index,
}, testInfo) => {
  const cwd = await newCourse(testInfo);
  const wheel = zipSync({
    "middling.py": strToU8("from statistics import median"),
    "middling-1.dist-info/METADATA": strToU8(""),
  });
  const files = [{ filename: "middling-1-py3-none-any.whl", url: "/middling.whl", hashes: {} }];
  index.routes.set("/simple/middling/", JSON.stringify({ files })).set("/middling.whl", wheel);
  const manifest = `${cwd}/course/median/exercise.toml`;
  await writeFile(manifest, `packages = ["middling"]\n${await readFile(manifest, "utf8")}`);
  await writeFile(`${cwd}/course/median/instructions.md`, "![a dot](dot.svg)");
  await writeFile(`${cwd}/course/median/dot.svg`, DOT);
  const env = { ...process.env, XDG_CACHE_HOME: `${cwd}/cache` };
  const build = spawn(BINARY, ["build", "course", "--package-index-url", `${index.origin}/simple`], { cwd, env });
  expect(await once(build, "exit")).toEqual([0, null]);

  const host = await serve({ folder: `${cwd}/site`, prefix: "/school/week1" });
  const asked = index.requests.length;
  try {
    await page.goto(`${host.origin}/school/week1/index.html`);
    await expect(page.getByRole("img", { name: "a dot" })).toHaveJSProperty("naturalWidth", 9);
    const result = await widget(page.locator("python-exercise")).check("from middling import median");
    expect(result).toMatchObject({ grade: "CORRECT", tests: [{}, {}, { hidden: true }] });
    expect(index.requests).toHaveLength(asked);
  } finally {
    host.close();
  }
});

test("a preview reloads on each change, and shows a fault until it is mended", async ({ page }, testInfo) => {
  const cwd = await newCourse(testInfo);
  const preview = spawn(BINARY, ["serve", "course", "--port", "0"], { cwd });
  try {
    const [greeting] = await once(preview.stdout, "data");
    await page.goto(String(greeting).match(/http\S+/)[0]);
    await expect(page.getByRole("heading", { name: "The median" })).toBeVisible();
    await writeFile(`${cwd}/course/median/exercise.toml`, 'titel = "Mended"');
    await expect(page.getByRole("alert").filter({ hasText: "did you mean `title`" })).toBeVisible();
    await writeFile(`${cwd}/course/median/exercise.toml`, 'title = "Mended"');
    await expect(page.getByRole("heading", { name: "Mended" })).toBeVisible();
  } finally {
    preview.kill();
  }
});
