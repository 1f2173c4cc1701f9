// The script of `sandbox.html`. Workers started here inherit its opaque origin and its policy,
// which allows no network. Python is compiled once, for all of them.

import type { FromFrame, ToFrame } from "./messages";

function serve(port: MessagePort): void {
  const post = (message: FromFrame) => port.postMessage(message);
  const fail = (message: string) => post({ type: "failed", message });
  const workers = new Map<number, Worker>();
  let script = "";
  let provideWasm: (module: Promise<WebAssembly.Module>) => void;
  const wasm = new Promise<WebAssembly.Module>((resolve) => {
    provideWasm = resolve;
  });

  addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI }) => {
    fail(`the page's Content-Security-Policy blocks "${blockedURI}" with its ${effectiveDirective} directive`);
  });

  async function spawn(id: number, port: MessagePort): Promise<void> {
    const worker = new Worker(script);
    workers.set(id, worker);
    // After any policy violation, which says more.
    worker.onerror = ({ message }) =>
      setTimeout(
        fail,
        100,
        message ?? "the browser did not start a worker; a Content-Security-Policy needs `worker-src blob:`",
      );
    worker.postMessage({ port, wasm: await wasm }, [port]);
  }

  port.onmessage = ({ data }: MessageEvent<ToFrame>) => {
    if (data.type === "script") script = URL.createObjectURL(new Blob([data.source], { type: "text/javascript" }));
    else if (data.type === "wasm") provideWasm(WebAssembly.compile(data.bytes));
    else if (data.type === "spawn") spawn(data.id, data.port).catch((error) => fail(String(error)));
    else if (data.type === "ping") post({ type: "pong" });
    else {
      workers.get(data.id)?.terminate();
      workers.delete(data.id);
    }
  };
  post({ type: "pong" });
}

// Opened without a sandbox, this page would run anyone's script on the host's origin.
if (origin === "null") {
  addEventListener("message", ({ source, ports: [port] }) => {
    if (source === parent && port) serve(port);
  });
}
