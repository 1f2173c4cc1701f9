import { test as base } from "@playwright/test";
import { serve } from "./server.mjs";

export { expect } from "@playwright/test";

export const hostPage = (body) => `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>Test</title>
<script type="module" src="/python-exercise.js"></script><main>${body}</main></html>`;

/** Drives one element through its public members. */
export function widget(element) {
  const call = (method, code, options) =>
    element.evaluate(
      (self, [method, code, options]) => {
        if (typeof code === "string") self.value = code;
        else if (code) self.files = code;
        return self[method](options);
      },
      [method, code, options],
    );
  return {
    element,
    /** `code` is the entry file's text, or a map of files. */
    check: (code) => call("check", code),
    run: (code, options) => call("run", code, options),
  };
}

export const test = base.extend({
  /** The static host for `dist/`. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  site: async ({}, use) => {
    const site = await serve();
    await use(site);
    site.close();
  },
  /** `open(html)` loads a page with the script and that body. */
  open: ({ page, site }, use) =>
    use(async (body) => {
      site.routes.set("/page.html", hostPage(body));
      await page.goto(`${site.origin}/page.html`);
    }),
  /** `mount(exercise, attributes)` adds an element with that exercise and returns its driver. */
  mount: async ({ page, open }, use) => {
    let count = 0;
    await use(async (exercise, attributes = {}) => {
      if (count === 0) await open("");
      await page.evaluate(
        ([exercise, attributes]) => {
          const element = document.createElement("python-exercise");
          for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
          element.exercise = exercise;
          document.querySelector("main").append(element);
        },
        [{ id: `exercise-${count + 1}`, ...exercise }, attributes],
      );
      return widget(page.locator("python-exercise").nth(count++));
    });
  },
});

export const statuses = (result) => result.tests.map((test) => test.status);

export const codeTests = (...sources) => sources.map((code) => ({ code }));
