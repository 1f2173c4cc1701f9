import { measure, time, until } from "./shared.mjs";

const editor = () => document.querySelector(".py-editor-input > div")?.shadowRoot?.querySelector(".cm-content");

measure({
  editor: () => until(editor).then(() => performance.now()),
  async firstOutput() {
    await until(editor);
    return time(() => {
      document.querySelector(".py-editor-run-button").click();
      return until(() => document.querySelector(".py-editor-output").textContent.includes("42"));
    });
  },
});
