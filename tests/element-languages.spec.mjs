import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures.mjs";
import { button, DOUBLE, editorOf } from "./support/learner.mjs";

/** Each message's id with the arguments that it uses. */
function messages(language, file) {
  const entries = readFileSync(`assets/locales/${language}/${file}`, "utf8").matchAll(
    /^([a-z][\w-]*) *=(.*(?:\n+[ }].*)*)/gm,
  );
  return Object.fromEntries([...entries].map(([, id, text]) => [id, new Set(text.match(/\$\w+/g))]));
}

for (const file of readdirSync("assets/locales/en")) {
  test(`every message of ${file} is in every language, with no argument that English lacks`, () => {
    const english = messages("en", file);
    for (const language of readdirSync("assets/locales")) {
      const translated = messages(language, file);
      expect(Object.keys(translated).sort(), language).toEqual(Object.keys(english).sort());
      const strays = Object.entries(translated).filter(([id, names]) =>
        [...names].some((name) => !english[id].has(name)),
      );
      expect(strays, language).toEqual([]);
    }
  });
}

test("every message is used, and every one that the element uses exists", () => {
  const sources = (folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith(".rs"))
      .map((name) => readFileSync(`${folder}/${name}`, "utf8"))
      .join("\n");
  const used = new Set(sources("src").match(/(?<=")ui-[\w-]+(?=")/g));
  expect(Object.keys(messages("en", "element.ftl")).sort()).toEqual([...used].sort());
  const others = readdirSync("assets/locales/en").filter((file) => file !== "element.ftl");
  const [code, fluent] = [
    sources("crates"),
    others.map((file) => readFileSync(`assets/locales/en/${file}`, "utf8")).join(),
  ];
  const ids = others.flatMap((file) => Object.keys(messages("en", file)));
  expect(ids.filter((id) => !code.includes(`"${id}"`) && !fluent.includes(`{ ${id} }`))).toEqual([]);
});

test("the exercise, the labels and the explanations follow the page's language, live", async ({ page, mount }) => {
  const { element, run } = await mount({ ...DOUBLE, title: { en: "Double it", de: "Verdopple" } });
  const { error } = await run("1 / 0");
  const explanation = element.locator(".explanation");
  const english = error.explanation.message.replaceAll("`", "");
  await expect(explanation).toHaveText(english);
  await page.evaluate(() => document.documentElement.setAttribute("lang", "de-CH"));
  await expect(button(element, "Prüfen")).toBeVisible();
  await expect(element.getByRole("heading")).toHaveText("Verdopple");
  await expect(explanation).not.toHaveText(english);
  await element.evaluate((self) => self.setAttribute("lang", "en"));
  await expect(explanation).toHaveText(english);
});

test("a host adds a right-to-left language; code stays left to right and gaps fall back to English", async ({
  page,
  mount,
}) => {
  const { element } = await mount(DOUBLE, { lang: "ar", dir: "rtl" });
  await page.evaluate(() => customElements.get("python-exercise").addLanguage("ar", "ui-check = تحقق"));
  const [check, run] = [await button(element, "تحقق").boundingBox(), await button(element, "Run").boundingBox()];
  expect(check.x).toBeGreaterThan(run.x);
  await expect(editorOf(element)).toHaveCSS("direction", "ltr");
});
