// The page's end of the sandbox: a frame with an opaque origin, and the workers inside it.

import type { Archive, Boot, FromFrame, FromWorker, ToFrame, ToWorker } from "../sandbox/messages";

/** How long after loading a frame may stay silent before the other way of loading it is tried. */
const HEAD_START_MS = 300;
const GIVE_UP_MS = 10_000;
const PING_MS = 2000;

const delay = (milliseconds: number) => new Promise<void>((resolve) => setTimeout(resolve, milliseconds));

export class Frame {
  private readonly workers = new Map<number, (message: FromWorker) => void>();
  private pings: (() => void)[] = [];
  private nextId = 0;

  private constructor(
    private readonly element: HTMLIFrameElement,
    private readonly port: MessagePort,
  ) {
    port.onmessage = ({ data }: MessageEvent<FromFrame>) => {
      if (data.type === "pong") for (const answered of this.pings.splice(0)) answered();
      else for (const listener of this.workers.values()) listener(data);
    };
  }

  /**
   * A frame with its own URL has its own Content-Security-Policy, which strict pages need. But
   * some hosts forbid framing, some CDNs serve HTML as text, and a cross-origin isolated page takes
   * no frame without special headers. Those get the same page through `srcdoc`.
   */
  static async open(url: string, html: string): Promise<Frame> {
    const ways = [{ src: url }, { srcdoc: html }];
    if (crossOriginIsolated) ways.reverse();
    const elements: HTMLIFrameElement[] = [];
    const listening = new AbortController();
    let blocked = "";
    const noteViolation = ({ effectiveDirective }: SecurityPolicyViolationEvent) => {
      if (/^(frame|child)-src/.test(effectiveDirective))
        blocked = `the page's Content-Security-Policy blocks it with its ${effectiveDirective} directive`;
    };
    addEventListener("securitypolicyviolation", noteViolation, { signal: listening.signal });

    const frame = await new Promise<Frame | undefined>((settle) => {
      const tryNext = () => {
        const way = ways.shift();
        if (!way || listening.signal.aborted) return;
        const element = Object.assign(document.createElement("iframe"), way);
        element.sandbox.add("allow-scripts");
        element.style.display = "none";
        element.onload = () => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => settle(new Frame(element, port1));
          element.contentWindow?.postMessage(null, "*", [port2]);
          delay(HEAD_START_MS).then(tryNext);
          if (ways.length === 0) delay(blocked ? PING_MS : GIVE_UP_MS).then(() => settle(undefined));
        };
        elements.push(element);
        // Outside the body, which frameworks replace.
        document.documentElement.append(element);
      };
      tryNext();
      // Not every browser fires `load` for a frame that it refused.
      delay(PING_MS).then(tryNext);
      delay(3 * GIVE_UP_MS).then(() => settle(undefined));
    });
    listening.abort();
    for (const element of elements) if (element !== frame?.element) element.remove();
    if (!frame) throw new Error(blocked || "the browser did not start it");
    return frame;
  }

  private post(message: ToFrame, transfer: Transferable[] = []): void {
    this.port.postMessage(message, transfer);
  }

  provideScript(source: Uint8Array<ArrayBuffer>): void {
    this.post({ type: "script", source }, [source.buffer]);
  }

  provideWasm(bytes: Uint8Array<ArrayBuffer>): void {
    this.post({ type: "wasm", bytes }, [bytes.buffer]);
  }

  /** False once the host has removed the frame or the browser has ended its process. */
  async isAlive(): Promise<boolean> {
    if (!this.element.isConnected) return false;
    this.post({ type: "ping" });
    return Promise.race([
      new Promise<boolean>((resolve) => this.pings.push(() => resolve(true))),
      delay(PING_MS).then(() => false),
    ]);
  }

  close(): void {
    this.element.remove();
    this.port.close();
  }

  spawn(listener: (message: FromWorker) => void): WorkerPort {
    const id = this.nextId++;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => listener(data);
    this.workers.set(id, listener);
    this.post({ type: "spawn", id, port: port2 }, [port2]);
    return new WorkerPort(port1, () => {
      port1.onmessage = null;
      port1.close();
      this.workers.delete(id);
      this.post({ type: "terminate", id });
    });
  }
}

export class WorkerPort {
  constructor(
    private readonly port: MessagePort,
    readonly terminate: () => void,
  ) {}

  private post(message: ToWorker): void {
    this.port.postMessage(message);
  }

  boot(boot: Omit<Boot, "type">): void {
    this.post({ type: "boot", ...boot });
  }

  setFixtures(visible: Archive, hidden: Archive): void {
    this.post({ type: "fixtures", visible, hidden });
  }

  run(json: string): void {
    this.post({ type: "batch", json });
  }

  answer(text: string | undefined): void {
    this.post({ type: "answer", text: text ?? null });
  }
}
