// What a learner does to one element, with the mouse and the keyboard.

export const editorOf = (element) => element.locator(".cm-content");
export const button = (element, name) => element.getByRole("button", { name, exact: true });
export const read = (element, member) => element.evaluate((self, member) => self[member], member);

/** Replaces the code in the editor. */
export async function write(element, code) {
  const { keyboard } = element.page();
  await editorOf(element).click();
  await keyboard.press("ControlOrMeta+a");
  await keyboard.insertText(code);
}

/** Records the element's events as they reach the document; the returned function lists them. */
export async function listen(page, ...names) {
  await page.evaluate((names) => {
    window.heard = [];
    for (const name of names) {
      document.addEventListener(`python-exercise-${name}`, ({ detail }) => window.heard.push({ name, detail }));
    }
  }, names);
  return () => page.evaluate(() => window.heard);
}

export const DOUBLE = {
  id: "double",
  title: "Double it",
  starterCode: "def double(n):\n    ...\n",
  visibleTests: [{ name: "two", code: "assert double(2) == 4", hint: "Return it." }],
  hiddenTests: [{ weight: 2, code: "assert double(-3) == -6" }],
};

export const RIGHT = "def double(n):\n    return n * 2\n";

/** A tag that carries its exercise, so that it is the same after a reload. */
export const tag = (exercise, attributes = "") =>
  `<python-exercise ${attributes}><script type="application/json">${JSON.stringify(exercise)}</script></python-exercise>`;
