// The packed tarball, installed in a fresh project outside the checkout, with the files of `docs/hosting.md`.

import { execSync, spawn } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, test, widget } from "../support/fixtures.mjs";
import { DOUBLE, RIGHT } from "../support/learner.mjs";
import { serve } from "../support/server.mjs";
import { RECIPES } from "./support.mjs";

let project;
let installed;
let packedPaths;
const endings = [];

function run(command, cwd = project) {
  try {
    return execSync(command, { cwd, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

async function host(options) {
  const site = await serve(options);
  endings.push(site.close);
  return site;
}

async function expectGrades(scope) {
  const exercise = widget(scope.locator("python-exercise"));
  await exercise.element.locator(".cm-content").fill(RIGHT);
  expect(await exercise.check()).toMatchObject({ grade: "CORRECT" });
}

async function expectBothApps(page, url) {
  await page.goto(url);
  for (const app of [page.locator("#react"), page.locator("#vue")]) {
    await expectGrades(app);
    await expect(app.locator("> output")).toHaveText("CORRECT");
  }
}

test.beforeAll(() => {
  test.setTimeout(300_000);
  project = mkdtempSync(join(tmpdir(), "python-exercise-project-"));
  installed = join(project, "node_modules/python-exercise");
  cpSync("tests/hosting/project", project, { recursive: true });
  for (const [path, text] of Object.entries({ ...RECIPES, "public/double.json": JSON.stringify(DOUBLE) })) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), text);
  }
  // `prepack` without its first step, since `dist/` is built.
  run("node xtask/scripts/package.mjs", ".");
  const [{ filename, files }] = JSON.parse(
    run(`npm pack --ignore-scripts --json --pack-destination "${project}"`, "."),
  );
  packedPaths = files.map(({ path }) => path);
  run(`npm install --no-audit --no-fund --prefer-offline ./${filename}`);
});

test.afterEach(() => {
  for (const end of endings.splice(0)) end();
});
test.afterAll(() => rmSync(project, { recursive: true, force: true, maxRetries: 5 }));

test("the package holds no demo, its types compile, and its manifest lists each attribute and event", async ({
  open,
  page,
}) => {
  expect(packedPaths.filter((path) => /exercises|cli-|index\.html/.test(path))).toEqual([]);
  run(`node "${resolve("node_modules/typescript/bin/tsc")}"`);

  const { declarations } = JSON.parse(readFileSync(`${installed}/custom-elements.json`)).modules[0];
  const names = (items) => items.map(({ name }) => name);
  expect(declarations.map(({ tagName }) => tagName)).toEqual(["python-exercise", "python-workbook"]);
  const types = readFileSync(`${installed}/types/python-exercise.d.ts`, "utf8");
  expect(names(declarations.flatMap(({ events }) => events)).sort()).toEqual(
    types.match(/python-[a-z-]+(?=": CustomEvent)/g).sort(),
  );
  await open("");
  for (const { tagName, attributes } of declarations) {
    const observed = await page.evaluate((tag) => customElements.get(tag).observedAttributes, tagName);
    expect(names(attributes)).toEqual(expect.arrayContaining(observed));
  }
});

test("a script tag grades from another origin and a sub-path", async ({ page, site }) => {
  const cdn = await host({
    folder: `${installed}/dist`,
    prefix: "/a/b",
    headers: { "Access-Control-Allow-Origin": "*" },
  });
  site.routes.set("/course/w1/plain.html", RECIPES["plain.html"].replace("python-exercise/", `${cdn.origin}/a/b/`));
  site.routes.set("/course/w1/double.json", JSON.stringify(DOUBLE));
  await page.goto(`${site.origin}/course/w1/plain.html`);
  await expectGrades(page);
});

test("React and Vue get grades from Vite's build", async ({ page }) => {
  run("node node_modules/vite/bin/vite.js build");
  await expectBothApps(page, (await host({ folder: `${project}/dist` })).origin);
});

test("React and Vue get grades from Vite's development server", async ({ page }) => {
  const vite = spawn(process.execPath, ["node_modules/vite/bin/vite.js", "--host", "127.0.0.1", "--port", "0"], {
    cwd: project,
  });
  endings.push(() => vite.kill());
  let printed = "";
  vite.stdout.on("data", (chunk) => {
    printed += stripVTControlCharacters(String(chunk));
  });
  await expect.poll(() => printed).toMatch(/http:\S+\/\s/);
  await expectBothApps(page, printed.match(/http:\S+/)[0]);
});

test("an exercise written in an MkDocs page grades", async ({ page }) => {
  const python = process.platform === "win32" ? "python" : "python3";
  run(`${python} -m pip install --quiet --target tools mkdocs==1.6.1`);
  cpSync(`${installed}/dist`, `${project}/docs/python-exercise`, { recursive: true });
  run(`${python} -m mkdocs build --config-file ../mkdocs.yml`, `${project}/tools`);
  const { origin } = await host({ folder: `${project}/site` });
  // The theme takes its highlighter from a CDN.
  await page.route(
    (url) => url.origin !== origin,
    (route) => route.abort(),
  );
  await page.goto(`${origin}/functions/`);
  await expect(page.locator("python-exercise")).toHaveJSProperty("value", "def double(n):\n    ...\n");
  await expectGrades(page);
});
