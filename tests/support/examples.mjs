import { readdirSync, readFileSync } from "node:fs";

const PAGES = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith(".md"),
);
const BLOCK = /^```(?<language>\w+)(?: title="(?<title>.+)")?\r?\n(?<text>[\s\S]*?)^```/gm;

/** Every code block of the manual. */
export const EXAMPLES = PAGES.flatMap((page) =>
  [...readFileSync(page, "utf8").matchAll(BLOCK)].map(({ groups }) => ({ page, ...groups })),
);

export const examplesIn = (page, language) =>
  EXAMPLES.filter((example) => example.page === page && example.language === language).map(({ text }) => text);
