// Words Rust's phrases through the element's Fluent catalogues, so that a host's `addLanguage` reaches them.

import type { Catalog, catalogFor } from "../element/messages";
import english from "../locales/en/workbook.ftl" with { type: "text" };

/** Handed over by the main bundle, which has them already. */
export interface Messages {
  Catalog: typeof Catalog;
  catalogFor: typeof catalogFor;
}

export class Translator {
  language = "en";
  readonly #english: Catalog;
  #catalog: Catalog | undefined;

  constructor(
    private readonly messages: Messages,
    private readonly onChange: () => void,
  ) {
    this.#english = new messages.Catalog("en", [english]);
  }

  async follow(language: string): Promise<void> {
    this.language = language;
    const catalog = await this.messages.catalogFor(language);
    if (language !== this.language || catalog === this.#catalog) return;
    this.#catalog = catalog;
    this.onChange();
  }

  render(json: string): string {
    const phrase = JSON.parse(json);
    return this.#catalog?.render(phrase) ?? this.#english.render(phrase) ?? phrase.id;
  }
}
