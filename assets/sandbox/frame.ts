// The script of `sandbox.html`. Workers started here inherit its opaque origin and its policy,
// which allows no network. Python is compiled once, for all of them.

import type { FromFrame, ToFrame, ToNewWorker } from "./messages";

const NO_WORKER = "the browser did not start a worker; a Content-Security-Policy needs `worker-src blob:`";

/** The bundle of `worker.ts`, which the build puts here. */
declare const WORKER_SOURCE: string;

function serve(port: MessagePort): void {
  const post = (message: FromFrame) => port.postMessage(message);
  const fail = (message: string) => post({ type: "failed", message });
  const workers = new Map<number, Worker>();
  const lifelines = new WeakMap<Worker, string>();
  const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  /** The first worker, which gets ready while Python downloads. */
  let spare: Worker | undefined;
  let provideWasm: (module: Promise<WebAssembly.Module>) => void;
  const wasm = new Promise<WebAssembly.Module>((resolve) => {
    provideWasm = resolve;
  });

  addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI }) => {
    fail(`the page's Content-Security-Policy blocks "${blockedURI}" with its ${effectiveDirective} directive`);
  });

  function startWorker(): Worker {
    const worker = new Worker(script);
    // After any policy violation, which says more.
    worker.onerror = ({ message }) => setTimeout(fail, 100, message ?? NO_WORKER);
    worker.addEventListener("message", ({ data }) => lifelines.set(worker, data), { once: true });
    wasm.then((wasm) => worker.postMessage({ wasm } satisfies ToNewWorker)).catch((error) => fail(String(error)));
    return worker;
  }

  function spawn(id: number, port: MessagePort): void {
    const worker = spare ?? startWorker();
    spare = undefined;
    workers.set(id, worker);
    worker.postMessage({ port } satisfies ToNewWorker, [port]);
  }

  /** A worker that was ended is as silent as a busy one, but Chromium refuses its URLs at once. */
  function hasVanished(worker: Worker | undefined): boolean {
    const lifeline = worker && lifelines.get(worker);
    try {
      if (lifeline) new Worker(lifeline).terminate();
      return false;
    } catch {
      return true;
    }
  }

  port.onmessage = ({ data }: MessageEvent<ToFrame>) => {
    if (data.type === "wasm") provideWasm(WebAssembly.compile(data.bytes));
    else if (data.type === "spawn") spawn(data.id, data.port);
    else if (data.type === "ping") post({ type: "pong", vanished: hasVanished(workers.get(data.id ?? -1)) });
    else {
      workers.get(data.id)?.terminate();
      workers.delete(data.id);
    }
  };

  // The frame is of use only if its policy lets a worker start.
  try {
    spare = startWorker();
    spare.onmessage = () => post({ type: "pong" });
  } catch {
    setTimeout(fail, 100, NO_WORKER);
  }
}

// Opened without a sandbox, this page would run anyone's script on the host's origin.
if (origin === "null") {
  addEventListener("message", ({ source, ports: [port] }) => {
    if (source === parent && port) serve(port);
  });
}
