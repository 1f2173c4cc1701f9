// Packages from `build --scorm`, played by the `scorm-again` run-time.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "../support/fixtures.mjs";
import { serve } from "../support/server.mjs";
import { course } from "./course.mjs";
import { counting, exerciseIn, RECIPES } from "./support.mjs";

const VERSIONS = {
  1.2: {
    library: "scorm12",
    create: "window.API = new Scorm12API({})",
    launch: (id, { suspend_data, core } = {}) => ({
      suspend_data,
      core: { student_id: id, lesson_status: core?.lesson_status, score: core?.score },
    }),
    read: ({ core }) => [core.score.raw, core.lesson_status, core.exit],
    limit: 4096,
  },
  2004: {
    library: "scorm2004",
    create: "window.API_1484_11 = new Scorm2004API({})",
    launch: (id, { suspend_data, completion_status, score } = {}) => ({
      learner_id: id,
      suspend_data,
      completion_status,
      score,
    }),
    read: (cmi) => [cmi.score.scaled && `${cmi.score.scaled * 100}`, cmi.completion_status, cmi.exit],
    limit: 64_000,
  },
};

/** Runs in the platform's page. Notes each commit, and each call that the run-time refuses. */
function play(api, cmi) {
  api.loadFromJSON(cmi);
  window.lms = { refused: [] };
  for (const name of ["Initialize", "GetValue", "SetValue", "Commit", "Terminate", "Finish"].flatMap((name) => [
    name,
    `LMS${name}`,
  ])) {
    const method = api[name]?.bind(api);
    if (!method) continue;
    api[name] = (...args) => {
      const answer = method(...args);
      // 403 only says that a value has not been set yet.
      if (!["0", ...(name === "GetValue" ? ["403"] : [])].includes(api.lastErrorCode))
        window.lms.refused.push([name, ...args]);
      if (/Commit/.test(name)) window.lms.cmi = JSON.parse(api.renderCMIToJSONString()).cmi;
      if (/Terminate|Finish/.test(name)) window.lms.finished = true;
      return answer;
    };
  }
}

const noise = (length) => createHash("shake256", { outputLength: length }).digest("hex");

for (const [version, { library, create, launch, read, limit }] of Object.entries(VERSIONS)) {
  test(`a SCORM ${version} package reports, resumes, and names the code that does not fit`, async ({
    page,
    site,
  }, testInfo) => {
    const { cwd, run } = course(testInfo, counting("a"), counting("b"));
    run(`${RECIPES["scorm.sh"].trim().replace("1.2", version)} --title "Q&A <1>"`);
    const { "imsmanifest.xml": xml, ...files } = unzipSync(readFileSync(`${cwd}/week1.zip`));
    const manifest = await page.evaluate((xml) => {
      const all = (selector) => [...new DOMParser().parseFromString(xml, "text/xml").querySelectorAll(selector)];
      return {
        texts: all("parsererror, schemaversion, item > title").map((node) => node.textContent),
        hrefs: all("resource, file").map((node) => node.getAttribute("href")),
      };
    }, strFromU8(xml));
    expect(manifest).toEqual({
      texts: [expect.stringContaining(version), "Q&A <1>"],
      hrefs: ["index.html", ...Object.keys(files)],
    });

    for (const [path, bytes] of Object.entries(files)) site.routes.set(`/package/${path}`, Buffer.from(bytes));
    site.routes.set("/run-time.js", readFileSync(`node_modules/scorm-again/dist/${library}.js`));
    const frame = page.frameLocator("iframe").first();
    const [a, b] = ["a", "b"].map((id) => exerciseIn(frame, id));
    const cmi = () => page.evaluate(() => window.lms.cmi);
    const visit = async (learner, saved) => {
      const start = `(${play})(${create}, ${JSON.stringify(launch(learner, saved))})`;
      site.routes.set(
        "/player.html",
        `<script src="run-time.js"></script><script>${start}</script><iframe width="900" height="700" src="package/index.html"></iframe>`,
      );
      await page.goto(`${site.origin}/player.html`);
      await expect(a.element).toHaveAttribute("learner", learner);
    };
    const leave = async () => {
      await page.locator("iframe").evaluate((iframe) => Object.assign(iframe, { src: "about:blank" }));
      await page.waitForFunction(() => window.lms.finished);
      expect(await page.evaluate(() => window.lms.refused)).toEqual([]);
      return cmi();
    };

    await visit("ada");
    const snapshot = "/package/python-exercise/pyodide/python.snapshot";
    const failCheck = async () => {
      const bytes = site.routes.get(snapshot);
      site.routes.set(snapshot, "");
      expect((await a.check()).grade).toBe("GRADING_ERROR");
      site.routes.set(snapshot, bytes);
    };
    await failCheck();
    expect(read(await cmi())).toEqual(["", "incomplete", "suspend"]);
    await a.check("x = 2");
    await a.check("x = 1 # é");
    await b.type("typed last");
    const saved = await leave();
    expect(read(saved)).toEqual(["50", "incomplete", "suspend"]);

    await visit("lin");
    expect(await b.value()).toBe("x = 0\n");

    await page.evaluate(() => localStorage.clear());
    await visit("ada", saved);
    await expect.poll(() => Promise.all([a.value(), b.value()])).toEqual(["x = 1 # é", "typed last"]);
    await failCheck();
    expect(read(await cmi())[0]).toBe("50");
    await b.check(`x = 2 # ${noise(limit)}`);
    await expect(frame.getByText("no room for the code of: B.")).toBeVisible();
    const finished = await leave();
    expect(read(finished)).toEqual(["100", "completed", "suspend"]);
    expect(finished.suspend_data.length).toBeLessThanOrEqual(limit);

    await page.goto(`${site.origin}/package/index.html`);
    await expect(page.getByText("Your score is not being recorded")).toBeVisible();
  });
}

test("build refuses a cycle of requirements, and a zip that it did not write", () => {
  const { cwd, run } = course(test.info(), counting("a"));
  writeFileSync(`${cwd}/week1.zip`, "mine");
  expect(() => run(RECIPES["scorm.sh"])).toThrow(/week1.zip exists/);
  expect(readFileSync(`${cwd}/week1.zip`, "utf8")).toBe("mine");
  course(test.info(), counting("a", { requires: ["b"] }), counting("b", { requires: ["a"] }));
  expect(() => run("python-exercise build course")).toThrow(/`a`, `b` require one another/);
});

test("a site allows the origins that build was given, and its work is re-graded with the hidden tests", async ({
  page,
}, testInfo) => {
  const { cwd, run } = course(
    testInfo,
    counting("a", { hiddenTests: [{ name: "three", weight: 2, code: "assert x == 3" }] }),
  );
  const site = await serve({ folder: `${cwd}/site` });
  try {
    run(RECIPES["splice.sh"]);
    await page.goto(site.origin);
    await expect(page.locator("python-workbook")).toHaveAttribute(
      "splice-origins",
      RECIPES["splice.sh"].match(/https:\S+/)[0],
    );

    const [build, grade] = RECIPES["regrade.sh"].split("\n");
    run(build);
    await page.reload();
    expect((await exerciseIn(page, "a").check("x = 2")).score).toBe(1);
    mkdirSync(`${cwd}/handed-in`);
    writeFileSync(
      `${cwd}/handed-in/ada.json`,
      await page.locator("python-workbook").evaluate((self) => self.exportWork()),
    );
    expect(JSON.parse(run(grade)).score).toBe(0.5);
  } finally {
    site.close();
  }
});
