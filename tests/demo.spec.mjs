import { readdirSync, readFileSync } from "node:fs";
import { expect, test, widget } from "./support/fixtures.mjs";

const read = (name) => JSON.parse(readFileSync(`assets/demo/${name}`, "utf8"));

async function openDemo(open, page, name) {
  await open(`<python-exercise src="/exercises/${name}"></python-exercise>`);
  return widget(page.locator("python-exercise"));
}

for (const name of readdirSync("assets/demo").filter((name) => name.endsWith(".json"))) {
  test(`the demo ${name} is solved by its solution and not by its starter`, async ({ open, page }) => {
    const { check } = await openDemo(open, page, name);
    expect((await check()).grade).toMatch(/^(INCORRECT|PARTIALLY_CORRECT)$/);
    const result = await check(read(name).solution);
    expect(result).toMatchObject({ grade: "CORRECT", score: 1, error: null });
    expect(result.style?.violations ?? []).toEqual([]);
  });
}

test("the weighted demo reaches each of the four grades", async ({ open, page }) => {
  const { check, element } = await openDemo(open, page, "median.json");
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
