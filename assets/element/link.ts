// An element's line to its Rust controller. Calls made before the WebAssembly is here wait in order.

import { fileUrl } from "../bridges/files";
import { namingPolicy } from "../bridges/policy";
import init, { Controller, releaseWorkers } from "../generated/element/python-exercise-element.js";
import { english } from "./messages";
import { reasonOf } from "./outcomes";
import type { CheckResult, Fault } from "./types";

/** The element as its controller sees it. */
export interface Host {
  emit(name: string, detail: unknown): void;
  workChanged(): void;
  refreshSource(): void;
  scaffold(code: string, result: CheckResult | null): Promise<string | undefined>;
}

interface Call {
  make(controller: Controller): void;
  /** For a call that someone awaits. The others wait on for a later attempt to load. */
  fail?(fault: Fault): void;
}

let loading: Promise<unknown> | undefined;
let loaded = false;

export function loadWasm(): Promise<unknown> {
  loading ??= namingPolicy(fileUrl("element.wasm"), (url) => init({ module_or_path: url })).then(
    () => {
      loaded = true;
    },
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

export function releaseIdleWorkers(): void {
  if (loaded) releaseWorkers();
}

export class Link {
  readonly #host: Host;
  readonly #onFailure: (fault: Fault) => void;
  #controller: Controller | undefined;
  #waiting: Call[] = [];
  #connecting = false;

  constructor(host: Host, onFailure: (fault: Fault) => void) {
    this.#host = host;
    this.#onFailure = onFailure;
    if (loaded) this.#controller = new Controller(weakly(host));
    else void this.connect();
  }

  get controller(): Controller | undefined {
    return this.#controller;
  }

  tell(make: Call["make"]): void {
    if (this.#controller) make(this.#controller);
    else this.#waiting.push({ make });
  }

  ask<T>(call: (controller: Controller) => Promise<T>, failed: (fault: Fault) => T): Promise<T> {
    if (this.#controller) return call(this.#controller);
    this.cancel();
    void this.connect();
    return new Promise((resolve) => {
      this.#waiting.push({ make: (controller) => resolve(call(controller)), fail: (fault) => resolve(failed(fault)) });
    });
  }

  /** Ends the awaited calls that have not reached the controller. */
  cancel(): void {
    this.#fail({ kind: "cancelled", message: english({ id: "ui-cancelled" }), line: null });
  }

  async connect(): Promise<void> {
    if (this.#connecting) return;
    this.#connecting = true;
    try {
      await loadWasm();
    } catch (error) {
      this.#connecting = false;
      const message = english({
        id: "ui-load-failed",
        args: { file: fileUrl("element.wasm"), reason: reasonOf(error) },
      });
      const fault: Fault = { kind: "infrastructure", message, line: null };
      this.#fail(fault);
      return this.#onFailure(fault);
    }
    const controller = new Controller(weakly(this.#host));
    // A listener may make further calls meanwhile; they join the end of the line.
    for (let call = this.#waiting.shift(); call; call = this.#waiting.shift()) call.make(controller);
    this.#controller = controller;
    this.#host.workChanged();
  }

  #fail(fault: Fault): void {
    const calls = this.#waiting;
    this.#waiting = calls.filter((call) => !call.fail);
    for (const call of calls) call.fail?.(fault);
  }
}

/** What Rust holds is never collected, so it must not keep a discarded element alive. */
function weakly(host: Host): Host {
  const reference = new WeakRef(host);
  return {
    emit: (name, detail) => reference.deref()?.emit(name, detail),
    workChanged: () => reference.deref()?.workChanged(),
    refreshSource: () => reference.deref()?.refreshSource(),
    scaffold: async (code, result) => reference.deref()?.scaffold(code, result),
  };
}
