import { readdirSync, readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { expect, test } from "@playwright/test";
import { BROWSERS, launch } from "./browsers/launch.mjs";
import { policyFor } from "./hosting/support.mjs";
import { serve } from "./support/server.mjs";

const PASSED = "passed passed passed";

const EXPECTED = {
  grades: [
    "right, wrong and crashing code get their grades",
    [PASSED, "failed passed failed", "errored errored errored"],
  ],
  loop: ["an endless loop costs one test", ["passed timeout passed", PASSED]],
  memory: ["running out of memory costs one test", ["passed memory passed", PASSED]],
  recursion: ["endless recursion costs one test, and depth 900 works", ["passed errored passed", PASSED]],
  numpy: ["numpy works", [PASSED]],
  pytest: ["a pytest suite is graded case by case", ["passed failed", "passed passed"]],
  loopInC: ["an endless loop in C costs one test", ["passed timeout passed", PASSED]],
};

for (const [name, browser] of Object.entries(BROWSERS)) {
  test.describe(`in ${name}, under the documented Content-Security-Policy`, () => {
    test.describe.configure({ timeout: 180_000 });
    const missing = browser.programs.includes(undefined) && `${name} is not installed (Debian: ${browser.debian})`;
    test.skip(Boolean(missing) && !process.env.CI, missing || "");

    const seen = {};
    let site;
    let close;

    test.beforeAll(async () => {
      if (missing) throw new Error(missing);
      const headers = {};
      site = await serve({ headers });
      headers["Content-Security-Policy"] = policyFor(site.origin);
      const numpy = readdirSync("dist/exercises/wheels").find((wheel) => wheel.startsWith("numpy-"));
      site.routes.set("/main-flow.js", readFileSync("tests/browsers/main-flow.mjs"));
      site.routes.set(
        "/page.html",
        `<!doctype html><meta charset="utf-8"><script type="module" src="/python-exercise.js"></script>
        <script type="module" src="/main-flow.js"></script><body data-numpy="/exercises/wheels/${numpy}">`,
      );
      for (const step of [...Object.keys(EXPECTED), "input"]) {
        seen[step] = new Promise((resolve) =>
          site.routes.set(`/seen/${step}`, async (request, response) => {
            resolve(await json(request));
            response.end();
          }),
        );
      }
      close = launch(browser, `${site.origin}/page.html`);
    });

    test.afterAll(async () => {
      await close?.();
      site?.close();
    });

    for (const [step, [title, expected]] of Object.entries(EXPECTED)) {
      test(title, async () => expect(await seen[step]).toEqual(expected));
    }

    test("input() asks inline in a function, a comprehension and a loop, and repeats nothing", async () => {
      const { shown, stdout, error } = await seen.input;
      expect(error).toBeNull();
      const [secret] = stdout.split("\n");
      const lastAsked = `${secret}\nname? Zoë\nhello Zoë\nnumber? 3\nnumber? 4\n7\nword? hi\nHI\nword?`;
      expect(shown).toHaveLength(5);
      expect(shown[0]).toBe(`${secret}\nname?`);
      expect(shown[4]).toBe(lastAsked);
      expect(stdout.trimEnd().endsWith(secret)).toBe(true);
    });
  });
}
