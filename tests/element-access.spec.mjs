import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./support/fixtures.mjs";
import { everyState } from "./support/states.mjs";

const SCREENS = [
  { theme: "light", width: 320, hasTouch: true },
  { theme: "dark", width: 900, hasTouch: false },
];

for (const { theme, width, hasTouch } of SCREENS) {
  test.describe(() => {
    test.use({ viewport: { width, height: 1600 }, hasTouch, reducedMotion: "reduce" });

    test(`no state has an axe violation or scrolls sideways: ${theme}, ${width} px`, async ({ page, site, mount }) => {
      for await (const state of everyState({ page, site, mount }, { theme })) {
        const axe = new AxeBuilder({ page }).include("python-exercise").setLegacyMode();
        const { violations } = await axe.options({ rules: { "target-size": { enabled: true } } }).analyze();
        const found = violations.flatMap(({ id, nodes }) =>
          nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
        );
        expect.soft(found, state).toEqual([]);
        const overflow = await page.locator(".frame").evaluate((frame) => frame.scrollWidth - frame.clientWidth);
        expect.soft(overflow, state).toBe(0);
      }
    });
  });
}

test("the theme follows the page's colour scheme, and hosts can restyle it", async ({ page, mount }) => {
  const { element } = await mount({});
  const [frame, run] = [element.locator(".frame"), element.getByRole("button", { name: "Run" })];
  await expect(frame).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await page.addStyleTag({
    content: ":root { color-scheme: dark; --python-exercise-accent: red } ::part(run-button) { width: 200px }",
  });
  await expect(frame).toHaveCSS("background-color", "rgb(23, 27, 34)");
  await expect(run).toHaveCSS("background-color", "rgb(255, 0, 0)");
  await expect(run).toHaveCSS("width", "200px");
});
