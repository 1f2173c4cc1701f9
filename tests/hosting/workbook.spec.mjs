import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "../support/fixtures.mjs";
import { counting, exerciseIn, workbookOf } from "./support.mjs";

const WEEK = workbookOf("", counting("a"), counting("b", { requires: ["a"] }), { id: "sandbox" });

test("a workbook has one best score, and opens an exercise for good once its requirement is solved", async ({
  open,
  page,
}) => {
  await open(WEEK);
  const [a, b] = ["a", "b"].map((id) => exerciseIn(page, id));
  await expect(b.element.getByText("Solve this first: A")).toBeVisible();
  await page.evaluate(() => {
    window.scores = [];
    addEventListener("python-workbook-score", ({ detail }) => window.scores.push(detail.score));
  });
  await a.check("x = 1");
  await expect(b.element).toHaveAttribute("locked");
  await a.check("x = 2");
  await a.check("x = 0");
  await expect(b.element).not.toHaveAttribute("locked");
  expect(await page.evaluate(() => window.scores)).toEqual([0.25, 0.5]);

  await page.reload();
  await page.getByText("1 of 2 solved · 50%").click();
  await expect(page.locator("[part=overview] li")).toHaveText(["ASolved", "BNot checked yet", "sandboxPractice"]);
  expect((await new AxeBuilder({ page }).include("python-workbook").analyze()).violations).toEqual([]);
  await page.getByRole("button", { name: "B", exact: true }).click();
  await expect(b.element.locator(".cm-content")).toBeFocused();

  const workbook = page.locator("python-workbook");
  await workbook.evaluate((self) => self.setAttribute("learner", "someone else"));
  await expect(b.element).toHaveAttribute("locked");
  await workbook.evaluate((self) => Object.assign(self, { lang: "de" }));
  await expect(b.element.getByText("Löse zuerst: A")).toBeVisible();
});

test("work moves to another device in one file, and the code already there is kept", async ({
  open,
  page,
  browser,
}) => {
  await open(workbookOf("", counting("a"), counting("b")));
  await exerciseIn(page, "a").type("x = 2 # é");
  await exerciseIn(page, "a").check();
  await exerciseIn(page, "b").type("from home");
  await page.getByText("Contents and my work").click();
  await page.getByLabel("Your name").fill("Zoë");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download my work").click()]);
  expect(download.suggestedFilename()).toBe("Week 1 - Zoë.json");
  const file = readFileSync(await download.path());
  expect(JSON.parse(file)).toMatchObject({ workbook: "Week 1", learner: "Zoë" });

  const school = await browser.newPage();
  await school.goto(page.url());
  const [a, b] = ["a", "b"].map((id) => exerciseIn(school, id));
  await b.type("from school");
  await school.getByText("Contents and my work").click();
  const pick = async (buffer) => {
    const [chooser] = await Promise.all([
      school.waitForEvent("filechooser"),
      school.getByText("Open saved work").click(),
    ]);
    await chooser.setFiles({ name: "work.json", mimeType: "application/json", buffer });
  };
  await pick(Buffer.from([0xff, 0xd8]));
  await expect(school.getByText("That is not a file from")).toBeVisible();
  await pick(file);
  await expect(school.getByText("1 of 2 solved")).toBeVisible();
  expect([await a.value(), await b.value()]).toEqual(["x = 2 # é", "from school"]);
  await b.element.getByRole("button", { name: /other|use/i }).click();
  await school.reload();
  await expect.poll(() => Promise.all([a.value(), b.value()])).toEqual(["x = 2 # é", "from home"]);
  await school.close();
});

test("an author's mistakes are named as text, and lock nobody out", async ({ open, page }) => {
  await open(
    workbookOf(
      'scoring="<b>top</b>" splice-origins="*"',
      counting("a", { requires: ["b"] }),
      counting("b", { requires: ["a", "c"] }),
    ),
  );
  await expect(page.locator("[part=overview] [role=alert] p")).toHaveText([
    /`b` requires `c`, which is not/,
    /`a`, `b` .* cycle/,
    /`<b>top<\/b>`/,
    /`\*` is not an origin/,
  ]);
  await expect(page.locator("[locked]")).toHaveCount(0);
});

test("only a page with a workbook downloads it, and a check made while that fails still counts", async ({
  open,
  page,
  site,
}) => {
  await open('<python-exercise id="a"><script data-role="starter" type="text/python">x</script></python-exercise>');
  await page.locator(".cm-content").waitFor();
  expect(site.requests.filter((path) => path.includes("workbook"))).toEqual([]);

  site.routes.set("/workbook.wasm", (_, response) => response.writeHead(404).end());
  await open(WEEK);
  await expect(page.getByText(/not being recorded.*workbook\.wasm/)).toBeVisible();
  await exerciseIn(page, "a").check("x = 2");
  site.routes.delete("/workbook.wasm");
  await page.getByRole("button", { name: "Retry" }).click();
  await expect(page.locator("python-workbook")).toHaveJSProperty("score", 0.5);
});
