// The worker's side of its port: boots a machine, then runs batches on it.

import type { Batch } from "../generated/Batch";
import type { Event } from "../generated/Event";
import { applySnapshot, HeapCopy } from "./heap";
import { Machine, STDLIB } from "./machine";
import type { Archive, Boot, FromWorker, PackagesSnapshot, ToNewWorker, ToWorker } from "./messages";
import type { Link } from "./world";

type Files = [string, Uint8Array][];

async function unpack({ blob, entries }: Archive): Promise<Files> {
  const bytes = new Uint8Array(entries.length > 0 ? await blob.arrayBuffer() : new ArrayBuffer(0));
  let end = 0;
  return entries.map(([path, size]) => {
    end += size;
    return [path, bytes.subarray(end - size, end)];
  });
}

/** A pure-Python wheel may carry optional libraries for other platforms. */
const isLibrary = (path: string) => /\.so(\.\d+)*$/.test(path) && !/\.cpython-\d+\w*-(?!wasm32)/.test(path);

async function install(
  machine: Machine,
  { files, preload, snapshot }: NonNullable<Boot["packages"]>,
): Promise<PackagesSnapshot | undefined> {
  const { interpreter } = machine;
  const { wasmTable } = interpreter.emscripten;
  for (const [path, bytes] of await unpack(files)) machine.disk.add(path, bytes);
  machine.loadLibraries(files.entries.map(([path]) => path).filter(isLibrary));
  if (snapshot) {
    wasmTable.grow(snapshot.tableLength - wasmTable.length);
    applySnapshot(interpreter, await snapshot.heap.arrayBuffer());
    return undefined;
  }
  const before = new HeapCopy(interpreter);
  before.save();
  const ending = await machine.execute(machine.newWorld(preload, { post() {}, answer: async () => null }));
  if (ending !== "returned") throw new Error(`importing the packages ended with "${ending}"`);
  return machine.madeCallback ? undefined : { heap: new Blob([before.difference()]), tableLength: wasmTable.length };
}

function serve(port: MessagePort, starting: Promise<Machine>): void {
  const post = (message: FromWorker) => port.postMessage(message);
  let machine: Machine;
  let fixtures: { visible: Files; hidden: Files } = { visible: [], hidden: [] };
  let onAnswer = (_: string | null) => {};
  const held: Event[] = [];
  const flush = () => held.length > 0 && post(JSON.stringify(held.splice(0)));
  const link: Link = {
    // Each message wakes the page. No learner code runs between these two and the next event.
    post(events) {
      held.push(...events);
      if (!["report", "ended"].includes(held.at(-1)?.type ?? "")) flush();
    },
    answer: () =>
      new Promise((resolve) => {
        onAnswer = resolve;
      }),
  };

  async function handle(message: Exclude<ToWorker, { type: "answer" }>): Promise<void> {
    if (message.type === "boot") {
      machine = await starting;
      machine.disk.add(STDLIB, message.stdlib);
      machine.entryPoints = message.entryPoints;
      for (const snapshot of message.snapshots) applySnapshot(machine.interpreter, snapshot);
      const snapshot = message.packages && (await install(machine, message.packages));
      post({ type: "booted", snapshot });
      machine.checkpoint(message.memoryLimitBytes);
    } else if (message.type === "fixtures") {
      fixtures = { visible: await unpack(message.visible), hidden: await unpack(message.hidden) };
    } else {
      const batch: Batch = JSON.parse(message.json);
      const listed = (files: Batch["files"]) => Object.entries(files) as [string, string][];
      for (const job of batch.jobs) {
        const shared = job.start === "kept" ? [] : [...fixtures.visible, ...listed(batch.files)];
        const files = [...shared, ...(job.withHiddenFixtures ? fixtures.hidden : []), ...listed(job.files)];
        if (!(await machine.run(job, files, link))) break;
      }
      flush();
    }
  }

  let queue = Promise.resolve();
  port.onmessage = ({ data }: MessageEvent<ToWorker>) => {
    if (data.type === "answer") onAnswer(data.text);
    else
      queue = queue
        .then(() => handle(data))
        .catch((error) => post({ type: "failed", message: String(error?.message ?? error?.errno ?? error) }));
  };
}

const wasm = new Promise<WebAssembly.Module>((provideWasm) => {
  addEventListener("message", ({ data }: MessageEvent<ToNewWorker>) => {
    if ("wasm" in data) provideWasm(data.wasm);
    else serve(data.port, starting);
  });
});
// Tells the frame that its policy let a worker start, and gives it a URL that lasts as long as we do.
postMessage(URL.createObjectURL(new Blob([], { type: "text/javascript" })));
const starting = Machine.start(wasm);
