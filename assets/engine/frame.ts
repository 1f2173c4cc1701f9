// The page's end of the sandbox: a frame with an opaque origin, and the workers inside it.

import type { Archive, Boot, FromFrame, FromWorker, ToFrame, ToWorker } from "../sandbox/messages";
import { openSandbox } from "./opening";

const PING_MS = 2000;

type Pong = Extract<FromFrame, { type: "pong" }>;

export class Frame {
  private readonly workers = new Map<number, (message: FromWorker) => void>();
  private readonly pings: ((pong: Pong) => void)[] = [];
  private nextId = 0;

  private constructor(
    private readonly element: HTMLIFrameElement,
    private readonly port: MessagePort,
  ) {
    port.onmessage = ({ data }: MessageEvent<FromFrame>) => {
      if (data.type === "pong") this.pings.shift()?.(data);
      else for (const listener of this.workers.values()) listener(data);
    };
  }

  static async open(pageUrl: string, scriptUrl: string): Promise<Frame> {
    const { element, port } = await openSandbox(pageUrl, scriptUrl);
    return new Frame(element, port);
  }

  private post(message: ToFrame, transfer: Transferable[] = []): void {
    this.port.postMessage(message, transfer);
  }

  provideWasm(bytes: Uint8Array<ArrayBuffer>): void {
    this.post({ type: "wasm", bytes }, [bytes.buffer]);
  }

  /** False once the host has removed the frame or the browser has ended its process. */
  async isAlive(): Promise<boolean> {
    return (await this.ping()) !== undefined;
  }

  private async ping(id?: number): Promise<Pong | undefined> {
    if (!this.element.isConnected) return undefined;
    this.post({ type: "ping", id });
    return new Promise((resolve) => {
      this.pings.push(resolve);
      setTimeout(resolve, PING_MS, undefined);
    });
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
    const hasVanished = async () => Boolean((await this.ping(id))?.vanished);
    return new WorkerPort(port1, hasVanished, () => {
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
    readonly hasVanished: () => Promise<boolean>,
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
