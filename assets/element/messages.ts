// Fluent messages for languages other than English, fetched when first needed.

const SHIPPED = ["de", "es", "fr"];
const PARTS = ["element", "grader", "rules", "explanations"];

const added = new Map<string, string>();

export function addMessages(tag: string, fluent: string): void {
  const key = tag.toLowerCase();
  added.set(key, `${added.get(key) ?? ""}\n${fluent}`);
}

/** Later messages override earlier ones: ours, the host's for `de`, then the host's for `de-CH`. */
export async function messagesFor(tag: string): Promise<string> {
  const exact = tag.toLowerCase();
  const [language = exact] = exact.split(/[-_]/);
  const shipped = SHIPPED.includes(language) ? await Promise.all(PARTS.map((part) => loadPart(language, part))) : [];
  return [...shipped, added.get(language), added.get(exact)].filter(Boolean).join("\n");
}

async function loadPart(language: string, part: string): Promise<string> {
  try {
    const module: { default: string } = await import(`../locales/${language}/${part}.ftl`, { with: { type: "text" } });
    return module.default;
  } catch {
    // The exercise is still usable in English.
    return "";
  }
}
