import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures.mjs";

const examples = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .flatMap((name) => [...readFileSync(`docs/${name}`, "utf8").matchAll(/^```json\r?\n(.*?)^```/gms)])
  .filter(([, json]) => /^ {2}"solution":/m.test(json))
  .map(([, json]) => JSON.parse(json));

test("every exercise in the docs is solved by its solution and not by its starter", async ({ mount }) => {
  expect(examples.length).toBeGreaterThan(10);
  for (const exercise of examples) {
    const { check } = await mount(exercise);
    expect.soft((await check()).grade, exercise.id).toMatch(/^(INCORRECT|PARTIALLY_CORRECT)$/);
    expect.soft(await check(exercise.solution), exercise.id).toMatchObject({ grade: "CORRECT", error: null });
  }
});
