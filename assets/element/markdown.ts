// Authors' Markdown as HTML that is safe to put in a page. A Rust parser would add 45 KB to the first download.

import { micromark } from "micromark";
import { gfmTable, gfmTableHtml } from "micromark-extension-gfm-table";
import { highlightPython } from "./editor/highlight";

const SAFE_LINK = /^(https?|mailto):/;
/** In an `<img>`, even an SVG cannot run a script. */
const SAFE_IMAGE = /^(https?:|data:image\/)/;
/** An exercise's title is a second-level heading, so its text starts one below. */
const TOP_HEADING = 3;
const MOST_REMEMBERED = 200;

/** The outline and every redraw ask for the same texts again. */
const rendered = new Map<string, string>();

/** Raw HTML, and links that could run a script, stay text. */
export function markdownToHtml(markdown: string, baseUrl: string): string {
  const key = `${baseUrl} ${markdown}`;
  const html = rendered.get(key) ?? render(markdown, baseUrl);
  if (rendered.size >= MOST_REMEMBERED) rendered.clear();
  rendered.set(key, html);
  return html;
}

function render(markdown: string, baseUrl: string): string {
  const template = document.createElement("template");
  // micromark escapes raw HTML. Addresses are judged below, as the browser reads them.
  template.innerHTML = micromark(markdown, {
    allowDangerousProtocol: true,
    extensions: [gfmTable()],
    htmlExtensions: [gfmTableHtml()],
  });
  const { content } = template;
  for (const image of content.querySelectorAll("img")) vetAddress(image, "src", SAFE_IMAGE, baseUrl);
  for (const link of content.querySelectorAll('a:not([href^="#"])')) vetAddress(link, "href", SAFE_LINK, baseUrl);
  for (const code of content.querySelectorAll(".language-python, .language-py")) highlightPython(code);
  nestHeadings(content);
  return template.innerHTML;
}

function vetAddress(element: Element, attribute: string, safe: RegExp, baseUrl: string): void {
  const address = element.getAttribute(attribute) ?? "";
  const url = resolveUrl(address, baseUrl);
  if (safe.test(url)) element.setAttribute(attribute, url);
  else element.replaceWith(`[${element.getAttribute("alt") ?? element.textContent}](${address})`);
}

/** Empty for an address that is not one. */
export function resolveUrl(address: string, baseUrl: string): string {
  try {
    return new URL(address, baseUrl).href;
  } catch {
    return "";
  }
}

/** Whatever levels the author used, screen readers get an outline without gaps. */
function nestHeadings(content: DocumentFragment): void {
  let enclosing: string[] = [];
  for (const heading of content.querySelectorAll("h1, h2, h3, h4, h5, h6")) {
    enclosing = [...enclosing.filter((outer) => outer < heading.localName), heading.localName];
    const nested = content.ownerDocument.createElement(`h${Math.min(6, TOP_HEADING + enclosing.length - 1)}`);
    nested.append(...heading.childNodes);
    heading.replaceWith(nested);
  }
}
