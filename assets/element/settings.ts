// Gathers the attributes and surroundings that the controller needs.

export interface Settings {
  lang: string;
  readonly: boolean;
  disabled: boolean;
  locked: string | null;
  learner: string | null;
  draftScope: string | null;
  packageBaseUrl: string | null;
  packageIndexUrl: string | null;
  slottedTitle: string | null;
  hasScaffolder: boolean;
}

export function readSettings(element: HTMLElement, hasScaffolder: boolean): Settings {
  const url = (name: string): string | null => {
    const value = element.getAttribute(name);
    return value ? Object.assign(document.createElement("a"), { href: value }).href : null;
  };
  return {
    lang: languageOf(element),
    readonly: element.hasAttribute("readonly"),
    disabled: element.hasAttribute("disabled") || element.matches(":disabled"),
    locked: element.getAttribute("locked"),
    learner: element.getAttribute("learner") || null,
    draftScope: element.hasAttribute("without-drafts")
      ? null
      : (element.getAttribute("draft-scope") ?? `${location.pathname}#${element.id}`),
    packageBaseUrl: url("package-base-url"),
    packageIndexUrl: url("package-index-url"),
    slottedTitle: element.querySelector(':scope > [slot="title"]')?.textContent ?? null,
    hasScaffolder,
  };
}

function languageOf(element: Element): string {
  const root = element.getRootNode();
  const outside = (): string => (root instanceof ShadowRoot ? languageOf(root.host) : document.documentElement.lang);
  return element.closest("[lang]")?.getAttribute("lang") || outside() || "en";
}
