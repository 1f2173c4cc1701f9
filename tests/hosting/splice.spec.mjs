// The fields expected here are those of the SPLICE iframe protocol's specification.

import { test as base, expect, hostPage } from "../support/fixtures.mjs";
import { serve } from "../support/server.mjs";
import { counting, exerciseIn, workbookOf } from "./support.mjs";

const test = base.extend({
  /** A platform on another origin that frames the workbook and notes every message. */
  platform: async ({ page, site }, use) => {
    const platform = await serve();
    platform.routes.set(
      "/course.html",
      `<script>heard = []; onmessage = ({ data }) => heard.push(data)</script><iframe width="900" height="700" src="${site.origin}/page.html"></iframe>`,
    );
    const frame = page.frameLocator("iframe").first();
    const heard = (subject) =>
      page.evaluate((subject) => window.heard.filter((message) => !subject || message.subject === subject), subject);
    await use({
      frame,
      heard,
      exercises: ["a", "b"].map((id) => exerciseIn(frame, id)),
      lastReport: async () => (await heard("SPLICE.reportScoreAndState")).at(-1),
      async visit(allowed = platform.origin) {
        site.routes.set(
          "/page.html",
          hostPage(workbookOf(`splice-origins="${allowed}"`, counting("a"), counting("b"))),
        );
        await page.goto(`${platform.origin}/course.html`);
        await frame.getByText("Contents and my work").waitFor();
      },
      async answer(fields) {
        await expect.poll(() => heard("SPLICE.getState")).toHaveLength(1);
        const [{ message_id }] = await heard("SPLICE.getState");
        await page.evaluate((message) => frames[0].postMessage(message, "*"), {
          subject: "SPLICE.getState.response",
          message_id,
          ...fields,
        });
      },
    });
    platform.close();
  },
});

test("a platform gets the best score and the work, and gives them back to the same learner only", async ({
  platform,
}) => {
  const {
    exercises: [a, b],
    frame,
    lastReport,
  } = platform;
  await platform.visit();
  await platform.answer({ state: null, user_id: "ada" });
  await expect(a.element).toHaveAttribute("learner", "ada");
  await a.check("x = 2");
  await a.check("x = 1");
  await b.type("typed, not checked");
  await expect.poll(async () => JSON.stringify(await lastReport())).toContain("typed, not checked");

  const message_id = expect.any(String);
  const report = await lastReport();
  expect(report).toEqual({ subject: "SPLICE.reportScoreAndState", message_id, score: 0.5, state: expect.any(Object) });
  expect(await platform.heard("SPLICE.getState")).toEqual([{ subject: "SPLICE.getState", message_id }]);
  const height = await frame.locator("html").evaluate((html) => Math.ceil(html.getBoundingClientRect().height));
  await expect
    .poll(async () => (await platform.heard("lti.frameResize")).at(-1))
    .toEqual({ subject: "lti.frameResize", message_id, height, width: expect.any(Number) });
  const ids = (await platform.heard()).map((message) => message.message_id);
  expect(new Set(ids).size).toBe(ids.length);

  await platform.visit();
  await platform.answer({ state: null, user_id: "lin" });
  await expect(b.element).toHaveAttribute("learner", "lin");
  expect(await b.value()).toBe("x = 0\n");
  await expect(frame.getByText("0 of 2 solved · 0%")).toBeVisible();

  await platform.visit();
  await platform.answer({ state: JSON.stringify(report.state), user_id: "ada" });
  await expect(frame.getByText("1 of 2 solved · 50%")).toBeVisible();
  expect(await a.value()).toBe("x = 1");
  expect(await lastReport()).toBeUndefined();
});

test("a silent platform still gets scores, and its late state discards no edits", async ({ platform }) => {
  const {
    exercises: [a, b],
    lastReport,
  } = platform;
  await platform.visit();
  await a.check("x = 2");
  await b.check("x = 1 # older");
  await expect.poll(async () => (await lastReport())?.score).toBe(0.75);
  const { state } = await lastReport();

  await platform.visit();
  await b.type("x = 2 # newer");
  await b.check();
  await platform.answer({ state });
  await expect.poll(async () => (await lastReport())?.score).toBe(1);
  expect([await a.value(), await b.value()]).toEqual(["x = 2", "x = 2 # newer"]);
});

test("an older file of work replaces nothing that the platform gave back, unless the learner says so", async ({
  platform,
}) => {
  const [a] = platform.exercises;
  const workbook = platform.frame.locator("python-workbook");
  await platform.visit();
  await a.check("x = 1 # older");
  const file = await workbook.evaluate((self) => self.exportWork());

  await platform.visit();
  await platform.answer({ state: file.replaceAll("older", "newer"), user_id: "ada" });
  await expect.poll(a.value).toBe("x = 1 # newer");
  await workbook.evaluate((self, file) => self.importWork(file), file);
  const choice = a.element.getByRole("button", { name: "Use that version" });
  await expect(choice).toBeVisible();
  expect(await a.value()).toBe("x = 1 # newer");
  await choice.click();
  await expect.poll(a.value).toBe("x = 1 # older");
});

test("a parent that the author did not allow hears nothing", async ({ platform, page, site }) => {
  await platform.visit(site.origin);
  await platform.exercises[0].check("x = 2");
  // Leaving sends all that is due, and messages arrive in order.
  await platform.frame.locator("html").evaluate(() => {
    dispatchEvent(new Event("pagehide"));
    parent.postMessage("end", "*");
  });
  await page.waitForFunction(() => window.heard.includes("end"));
  expect(await platform.heard()).toEqual(["end"]);
});
