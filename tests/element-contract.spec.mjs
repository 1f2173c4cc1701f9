import { expect, test } from "./support/fixtures.mjs";

test("value and files work from the moment of creation", async ({ page, open }) => {
  await open("");
  const seen = await page.evaluate(async () => {
    const element = document.createElement("python-exercise");
    element.exercise = { id: "a", starterCode: "x = 1", starterFiles: { "b.py": "y = 2" } };
    const starter = element.value;
    element.value = "x = 3";
    const files = element.files;
    await element.run({ stdin: "" });
    return { starter, files, later: element.files };
  });
  const files = { "student_solution.py": "x = 3", "b.py": "y = 2" };
  expect(seen).toEqual({ starter: "x = 1", files, later: files });
});
