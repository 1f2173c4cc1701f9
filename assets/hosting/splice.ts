// Posts SPLICE messages to the parent page, and hears its answer.

import type { Book } from "../generated/workbook/python-exercise-workbook.js";
import { toJson } from "./members";

/** A platform that keeps no state may never answer. */
const ANSWER_WITHIN_MS = 5000;

export class Splice {
  /** Reports wait meanwhile, since they would overwrite a better score. */
  isWaiting = true;

  constructor(
    private readonly book: Book,
    private origins: string[],
    private readonly onSettled: () => void,
  ) {
    this.post(book.startSplice(crypto.getRandomValues(new Uint32Array(2)).join("")));
    setTimeout(() => this.#settle(), ANSWER_WITHIN_MS);
  }

  /** The browser delivers it only if the parent has that origin. */
  post(message: string | undefined): void {
    if (message) for (const origin of this.origins) parent.postMessage(JSON.parse(message), origin);
  }

  listen(signal: AbortSignal): void {
    addEventListener("message", (event) => this.#receive(event), { signal });
    const sizes = new ResizeObserver(() => {
      const { width, height } = document.documentElement.getBoundingClientRect();
      this.post(this.book.resizeMessage(Math.ceil(width), Math.ceil(height)));
    });
    sizes.observe(document.documentElement);
    signal.addEventListener("abort", () => sizes.disconnect());
  }

  #receive({ source, origin, data }: MessageEvent): void {
    if (source !== parent || !this.origins.includes(origin) || !this.book.receiveSplice(toJson(data ?? null))) return;
    this.origins = [origin];
    this.#settle();
  }

  #settle(): void {
    this.isWaiting = false;
    this.onSettled();
  }
}
