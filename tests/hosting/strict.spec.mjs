// Hosts whose headers get in the way.

import { readFileSync } from "node:fs";
import { test as base, expect } from "../support/fixtures.mjs";
import { DOUBLE, RIGHT } from "../support/learner.mjs";
import { serve } from "../support/server.mjs";
import { exerciseIn, policyFor } from "./support.mjs";

// Chromium needs no more than `'self'`.
const POLICY = policyFor("");
const CSP = "Content-Security-Policy";
const ISOLATED = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

const test = base.extend({
  /** Opens `/course/w1/` with `headers` on every file of its server. With `cdn`, a second server has the widget. */
  host: async ({ page }, use) => {
    const servers = [];
    await use(async ({ headers = {}, pageHeaders = () => ({}), cdn }) => {
      const site = await serve({ prefix: "/a/b", headers });
      const files = cdn ? await serve({ prefix: "/a/b", headers: { "Access-Control-Allow-Origin": "*" } }) : site;
      servers.push(site, files);
      for (const [path, route] of Object.entries(cdn ?? {})) files.routes.set(path, route);
      site.routes.set("/course/w1/double.json", JSON.stringify(DOUBLE));
      site.routes.set("/course/w1/", (_, response) =>
        response.writeHead(200, { "Content-Type": "text/html", ...pageHeaders(files.origin) }).end(
          `<!doctype html><html lang="de"><script type="module" src="${files.origin}/a/b/python-exercise.js"></script>
          <python-workbook><python-exercise id="double" src="double.json"></python-exercise></python-workbook>`,
        ),
      );
      await page.goto(`${site.origin}/course/w1/`);
      return exerciseIn(page, "double");
    });
    for (const server of servers) server.close();
  },
});

const htmlAsText = {
  "/a/b/pyodide/sandbox.html": (_, response) =>
    response
      .writeHead(200, { "Content-Type": "text/plain", "X-Content-Type-Options": "nosniff" })
      .end(readFileSync("dist/pyodide/sandbox.html")),
};

const WORKING = {
  "the documented policy and X-Frame-Options: DENY on every file": {
    headers: { [CSP]: POLICY, "X-Frame-Options": "DENY" },
  },
  "the documented policy and a CDN that serves HTML as text": {
    cdn: htmlAsText,
    pageHeaders: (origin) => ({ [CSP]: policyFor(origin) }),
  },
  "cross-origin isolation": { headers: ISOLATED },
  "cross-origin isolation and a CDN": { headers: ISOLATED, cdn: {} },
};

for (const [setting, options] of Object.entries(WORKING)) {
  test(`a page with ${setting} grades, and violates nothing`, async ({ host, page }) => {
    const complaints = [];
    page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && complaints.push(message.text()));
    const double = await host(options);
    await double.element.locator(".cm-content").pressSequentially("# typed");
    expect(await double.check(RIGHT)).toMatchObject({ grade: "CORRECT" });
    await expect(page.getByText("1 von 1 gelöst")).toBeVisible();
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(options.headers === ISOLATED);
    expect(complaints).toEqual([]);
  });
}

const WITHOUT_WORKERS = POLICY.replace("worker-src blob:", "worker-src 'none'");

for (const [setting, options] of Object.entries({
  "isolation and the documented policy": {
    headers: { ...ISOLATED, [CSP]: POLICY, "Cross-Origin-Resource-Policy": "cross-origin" },
  },
  "no workers but frames of its own": { pageHeaders: () => ({ [CSP]: `${WITHOUT_WORKERS}; frame-src 'self'` }) },
})) {
  test(`a page with ${setting} grades`, async ({ host }) => {
    expect(await (await host(options)).check(RIGHT)).toMatchObject({ grade: "CORRECT" });
  });
}

for (const [directive, policy] of Object.entries({
  "worker-src": WITHOUT_WORKERS,
  "connect-src": POLICY.replace("connect-src 'self'", "connect-src 'none'"),
  "script-src": POLICY.replace(" 'wasm-unsafe-eval'", ""),
})) {
  test(`a stricter ${directive} is named, and the code is kept`, async ({ host }) => {
    const double = await host({ headers: { [CSP]: policy } });
    const result = await double.check(RIGHT);
    expect(result).toMatchObject({
      grade: "GRADING_ERROR",
      code: RIGHT,
      error: { message: expect.stringContaining(directive) },
    });
    await expect(double.element.getByText(directive).first()).toBeAttached();
  });
}
