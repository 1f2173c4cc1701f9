// Where an element's exercise comes from: its property, else its `src`, else its children.

import { namingPolicy } from "../bridges/policy";
import { readChildren } from "./children";
import { reasonOf } from "./outcomes";
import type { Exercise } from "./types";

export type Delivery =
  | "absent"
  | "loading"
  | { text: { json: string; baseUrl: string } }
  | { unreachable: { file: string; reason: string } }
  | { malformed: { reason: string } };

export class Source {
  readonly #element: HTMLElement;
  readonly #deliver: (delivery: Delivery) => void;
  readonly #children: MutationObserver;
  #property: Exercise | string | null = null;
  #src: string | null;
  #json: string | undefined;
  #parsed: Exercise | null | undefined;
  #download: AbortController | undefined;
  #stale = true;

  constructor(element: HTMLElement, deliver: (delivery: Delivery) => void, onChildren: () => void) {
    this.#element = element;
    this.#deliver = deliver;
    this.#src = element.getAttribute("src");
    this.#children = new MutationObserver(() => {
      this.#childrenChanged();
      if (element.isConnected) this.read();
      onChildren();
    });
    this.#children.observe(element, {
      childList: true,
      characterData: true,
      subtree: true,
      attributeFilter: ["id", "packages", "requires"],
    });
  }

  /** `null` until it is here, and if it is not JSON. */
  get exercise(): Exercise | null {
    this.read();
    if (typeof this.#property === "object" && this.#property) return this.#property;
    try {
      this.#parsed ??= JSON.parse(this.#json ?? "null") as Exercise | null;
    } catch {
      this.#parsed = null;
    }
    return this.#parsed;
  }

  set exercise(exercise: Exercise | string | null) {
    this.#property = exercise;
    this.#stale = true;
    this.read();
  }

  srcChanged(): void {
    const src = this.#element.getAttribute("src");
    // An upgrade reports the attribute that was always there; it must not displace the property.
    if (src === this.#src) return;
    this.#src = src;
    this.exercise = src ? null : this.#property;
  }

  /** As `read`, and tries a failed download again. */
  refresh(): void {
    this.#stale ||= this.#download?.signal.aborted ?? false;
    this.read();
  }

  /** Delivers the exercise if it has changed. */
  read(): void {
    if (this.#children.takeRecords().length > 0) this.#childrenChanged();
    if (!this.#stale) return;
    this.#stale = false;
    this.#download?.abort();
    this.#download = undefined;
    const src = this.#element.getAttribute("src");
    try {
      if (this.#property !== null) this.#arrive(toJson(this.#property), this.#element.baseURI);
      else if (src) void this.#fetch(src);
      else this.#arrive(readChildren(this.#element), this.#element.baseURI);
    } catch (error) {
      this.#lose({ malformed: { reason: reasonOf(error) } });
    }
  }

  #childrenChanged(): void {
    this.#stale ||= this.#property === null && !this.#element.getAttribute("src");
  }

  async #fetch(src: string): Promise<void> {
    const download = new AbortController();
    this.#download = download;
    this.#lose("loading");
    try {
      const response = await namingPolicy(src, (url) => fetch(url, { signal: download.signal }));
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      const json = await response.text();
      if (this.#download === download)
        this.#arrive(json, /^https?:/.test(response.url) ? response.url : this.#element.baseURI);
    } catch (error) {
      download.abort();
      if (this.#download === download) this.#lose({ unreachable: { file: src, reason: reasonOf(error) } });
    }
  }

  #arrive(json: string | undefined, baseUrl: string): void {
    if (json === undefined) {
      this.#lose("absent");
    } else if (json !== this.#json) {
      [this.#json, this.#parsed] = [json, undefined];
      this.#deliver({ text: { json, baseUrl } });
    }
  }

  #lose(delivery: Delivery): void {
    [this.#json, this.#parsed] = [undefined, undefined];
    this.#deliver(delivery);
  }
}

function toJson(exercise: Exercise | string): string {
  if (typeof exercise === "string") return exercise;
  return JSON.stringify(exercise, (name, value: unknown) => {
    // JSON would turn these into `null`, and a test would then expect `None`.
    if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`${name}: JSON cannot hold ${value}`);
    return value;
  });
}
