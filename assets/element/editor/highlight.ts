import { pythonLanguage } from "@codemirror/lang-python";
import { classHighlighter, highlightCode } from "@lezer/highlight";

/** Colours the element's text as the editor would. */
export function highlightPython(element: Element): void {
  const code = element.textContent;
  element.replaceChildren();
  const put = (textContent: string, className: string): void =>
    element.append(className ? Object.assign(document.createElement("span"), { textContent, className }) : textContent);
  highlightCode(code, pythonLanguage.parser.parse(code), classHighlighter, put, () => element.append("\n"));
}
