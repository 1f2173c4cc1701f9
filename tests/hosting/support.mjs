import { EXAMPLES } from "../support/examples.mjs";
import { widget } from "../support/fixtures.mjs";
import { read, tag, write } from "../support/learner.mjs";

/** The titled code blocks of `docs/hosting.md`, by title. */
export const RECIPES = Object.fromEntries(
  EXAMPLES.filter(({ title }) => title).map(({ title, text }) => [title, text]),
);

/** An exercise with two tests: `x = 1` earns half and `x = 2` all. */
export const counting = (id, fields) => ({
  id,
  title: id.toUpperCase(),
  starterCode: "x = 0\n",
  visibleTests: [1, 2].map((n) => ({ name: `at least ${n}`, code: `assert x >= ${n}` })),
  ...fields,
});

export const workbookOf = (attributes, ...exercises) =>
  `<python-workbook name="Week 1" ${attributes}>${exercises
    .map((exercise) => tag(exercise, `id="${exercise.id}"`))
    .join("")}</python-workbook>`;

/** A driver for the exercise with this id, in a page or a frame, that can also type as a learner does. */
export function exerciseIn(scope, id) {
  const element = scope.locator(`python-exercise#${id}`);
  return { ...widget(element), type: (code) => write(element, code), value: () => read(element, "value") };
}

/** The documented Content-Security-Policy, for a widget served from `origin`. */
export const policyFor = (origin) => RECIPES["policy.txt"].trim().replaceAll("https://example.edu", origin);
