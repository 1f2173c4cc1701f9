// Fluent messages. English is built in; other languages are fetched when first needed.

import { FluentBundle, FluentNumber, FluentResource } from "@fluent/bundle";
import { fileUrl } from "../bridges/files";
import englishText from "../locales/en/element.ftl" with { type: "text" };

const SHIPPED = ["de", "es", "fr"] as const;

interface Phrase {
  id: string;
  args?: Record<string, string | number>;
}

export class Catalog {
  readonly #bundle: FluentBundle;

  /** Later sources override earlier ones. */
  constructor(language: string, sources: string[]) {
    // Isolation marks would end up in results that hosts store, and in code that learners copy.
    this.#bundle = new FluentBundle(/^[a-z]{2,3}$/.test(language) ? language : "en", { useIsolating: false });
    for (const source of sources) this.#bundle.addResource(new FluentResource(source), { allowOverrides: true });
  }

  render({ id, args = {} }: Phrase): string | undefined {
    const pattern = this.#bundle.getMessage(id)?.value;
    const values = Object.entries(args).map(([name, value]) => [
      name,
      typeof value === "number" ? new FluentNumber(value, { useGrouping: false, maximumFractionDigits: 20 }) : value,
    ]);
    return pattern ? this.#bundle.formatPattern(pattern, Object.fromEntries(values), []) : undefined;
  }
}

const builtIn = new Catalog("en", [englishText]);
const added = new Map<string, string[]>();
const catalogs = new Map<string, Promise<Catalog | undefined>>();

/** One of the element's own phrases. */
export function english(phrase: Phrase): string {
  return builtIn.render(phrase) ?? phrase.id;
}

export function addMessages(tag: string, fluent: string): void {
  const key = tag.toLowerCase();
  added.set(key, [...(added.get(key) ?? []), fluent]);
  catalogs.clear();
}

/** The messages that take precedence over English, if there are any. */
export function catalogFor(tag: string): Promise<Catalog | undefined> {
  const catalog = catalogs.get(tag) ?? loadCatalog(tag.toLowerCase());
  catalogs.set(tag, catalog);
  return catalog;
}

/** Ours, then the host's for `de`, then the host's for `de-ch`. */
async function loadCatalog(tag: string): Promise<Catalog | undefined> {
  const [language = tag] = tag.split(/[-_]/);
  const sources = [await fetchShipped(language), added.get(language) ?? [], added.get(tag) ?? []].flat();
  return sources.length > 0 ? new Catalog(language, sources) : undefined;
}

async function fetchShipped(language: string): Promise<string[]> {
  const shipped = SHIPPED.find((shipped) => shipped === language);
  try {
    const response = shipped && (await fetch(fileUrl(`${shipped}.ftl`)));
    return response?.ok ? [await response.text()] : [];
  } catch {
    // The exercise is still usable in English.
    return [];
  }
}
