import { readdirSync, readFileSync } from "node:fs";
import { expect, test, widget } from "./support/fixtures.mjs";

const read = (name) => JSON.parse(readFileSync(`assets/demo/${name}`, "utf8"));

async function openDemos(open, page, names) {
  await open(names.map((name) => `<python-exercise src="/exercises/${name}"></python-exercise>`).join(""));
  return names.map((_, index) => widget(page.locator("python-exercise").nth(index)));
}

test("every demo is solved by its solution, in good style, and not by its starter", async ({ open, page }) => {
  const names = readdirSync("assets/demo").filter((name) => name.endsWith(".json"));
  expect(names.length).toBeGreaterThan(10);
  for (const [index, { check }] of (await openDemos(open, page, names)).entries()) {
    const name = names[index];
    expect.soft((await check()).grade, name).toMatch(/^(INCORRECT|PARTIALLY_CORRECT)$/);
    const result = await check(read(name).solution);
    expect.soft(result, name).toMatchObject({ grade: "CORRECT", score: 1, error: null });
    expect.soft(result.style?.violations ?? [], name).toEqual([]);
  }
});

test("the weighted demo reaches each of the four grades", async ({ open, page }) => {
  const [{ check, element }] = await openDemos(open, page, ["median.json"]);
  expect(await check()).toMatchObject({ grade: "INCORRECT", score: 0 });
  const hardCoded = "def median(numbers):\n    return 3 if len(numbers) == 3 else 3.5";
  expect(await check(hardCoded)).toMatchObject({ grade: "PARTIALLY_CORRECT", score: 0.2 });
  const stopped = await element.evaluate((self) => {
    self.value = "while True: pass";
    const checking = self.check();
    self.stop();
    return checking;
  });
  expect(stopped).toMatchObject({ grade: "GRADING_ERROR", score: null });
  expect(await check(read("median.json").solution)).toMatchObject({ grade: "CORRECT", score: 1 });
});
