// One interpreter that runs jobs, each from a clean or a kept state, within its limits.

import type { Ending } from "../generated/Ending";
import type { Job } from "../generated/Job";
import { Disk } from "./disk";
import { HeapCopy } from "./heap";
import {
  type Import,
  type Imports,
  type Interpreter,
  loadLibraries,
  startInterpreter,
  trampolineAddress,
} from "./interpreter";
import { Halt, type Link, World } from "./world";

/** Addresses of the harness's Python functions, which the build notes beside the snapshot. */
export interface EntryPoints {
  serve: number;
  interrupt: number;
}

export type FileList = Iterable<readonly [path: string, contents: Uint8Array | string]>;

export const HOME = "/home/learner";
export const STDLIB = "/lib/python314.zip";
const ERRORS_FD = 2;
const CONTROL_FD = 3;
/** Granted to the harness, so that it can describe a `MemoryError`. */
const HEADROOM_BYTES = 8 << 20;
/** Memory never shrinks, so a worker that grew by more is replaced to give it back. */
const MAX_IDLE_GROWTH_BYTES = 96 << 20;
/** CPython polls every 50 loop turns or calls; reading the clock on each would slow it. */
const POLLS_PER_READING = 16;
const INTERRUPT_GRACE_MS = 50;

const stackSwitching = WebAssembly as {
  Suspending?: new (imported: Import) => object;
  promising?: (exported: (argument: number) => number) => (argument: number) => Promise<number>;
};

export class Machine {
  interpreter!: Interpreter;
  disk!: Disk;
  private clean!: HeapCopy;
  private kept!: HeapCopy;
  /** The copy that memory equals just now, if any. */
  private current: HeapCopy | undefined;
  private world: World | undefined;
  private call!: (callable: number) => number | Promise<number>;
  private canSuspend = false;
  private memoryLimitBytes = Number.POSITIVE_INFINITY;
  private tableLength = 0;
  private interrupting = false;
  private polls = 0;
  private loadingLibraries = false;
  /** ctypes made a callback, which lives outside the heap. */
  madeCallback = false;
  entryPoints: EntryPoints = { serve: 0, interrupt: 0 };

  /** `onStaticData` is for the build, which goes on to initialise CPython. */
  static async start(wasm: Promise<WebAssembly.Module>, onStaticData?: (machine: Machine) => void): Promise<Machine> {
    const machine = new Machine();
    const switching = !onStaticData && stackSwitching.Suspending && stackSwitching.promising;
    const interpreter = await startInterpreter({
      wasm,
      initialise: Boolean(onStaticData),
      overrides: (originals) => machine.overrides(originals, switching ? stackSwitching.Suspending : undefined),
      beforeRun(interpreter) {
        machine.interpreter = interpreter;
        machine.disk = new Disk(interpreter.emscripten);
        for (const folder of ["/lib/python3.14/site-packages", "/lib/python3.14/lib-dynload", HOME])
          interpreter.emscripten.FS.mkdirTree(folder);
        onStaticData?.(machine);
      },
    });
    const { emscripten, exports } = interpreter;
    machine.call = switching ? switching(exports.PyObject_CallNoArgs) : exports.PyObject_CallNoArgs;
    // Without the trampoline, calls into C pass through JavaScript frames, which cannot be suspended.
    machine.canSuspend = Boolean(switching && emscripten.HEAPU32[trampolineAddress(interpreter) >>> 2]);
    machine.clean = new HeapCopy(interpreter);
    machine.kept = new HeapCopy(interpreter);
    machine.connectStreams();
    emscripten.FS.chdir(HOME);
    return machine;
  }

  private overrides(originals: Imports, Suspending: typeof stackSwitching.Suspending): Record<string, Import | object> {
    const original = (name: string) => originals[name] as (...args: number[]) => number;
    const now = (monotonic: boolean) => this.world?.now(monotonic) ?? Date.now();
    const exit = () => {
      throw new Halt("exited");
    };
    // `harness/host.py` signals with `fsync`, which needs no memory and which we can suspend.
    const sync = (fd: number) => {
      if (fd === ERRORS_FD && this.world) this.world.hasHeadroom = this.world.outOfMemory;
      return fd === CONTROL_FD ? (this.world?.wait()?.then(() => 0) ?? 0) : 0;
    };
    return {
      exit,
      proc_exit: exit,
      fd_sync: Suspending ? new Suspending(sync) : sync,
      _Py_CheckEmscriptenSignals_Helper: () => {
        if (++this.polls % POLLS_PER_READING === 0) this.poll();
        return 0;
      },
      emscripten_resize_heap: (bytes: number) => this.growHeap(bytes >>> 0),
      emscripten_date_now: () => now(false),
      emscripten_get_now: () => now(true),
      clock_time_get: (clock: number, _: bigint, result: number) => {
        this.interpreter.emscripten.HEAP64[result >>> 3] = BigInt(Math.round(now(clock !== 0) * 1e3)) * 1000n;
        return 0;
      },
      random_get: (address: number, length: number) => {
        this.world?.fillRandomly(this.interpreter.emscripten.HEAPU8.subarray(address >>> 0, (address >>> 0) + length));
        return 0;
      },
      _dlopen_js: (handle: number) => (this.loadingLibraries ? original("_dlopen_js")(handle) : 0),
      ffi_prep_closure_loc_js: (...args: number[]) => {
        this.madeCallback = true;
        return original("ffi_prep_closure_loc_js")(...args);
      },
    };
  }

  /** Puts the job's input, its output and the harness's channel on descriptors 0 to 3. */
  private connectStreams(): void {
    const { FS } = this.interpreter.emscripten;
    type Use = (world: World, bytes: Uint8Array) => unknown;
    const devices: [name: string, flags: string, read?: Use | undefined, write?: Use][] = [
      ["input", "r", (world, into) => world.stdin.read(into)],
      ["output", "w", undefined, (world, bytes) => world.print("stdout", bytes)],
      ["errors", "w", undefined, (world, bytes) => world.print("stderr", bytes)],
      ["control", "r+", (world, into) => world.control.read(into), (world, bytes) => world.command(bytes)],
    ];
    const use = (action: Use | undefined, memory: Uint8Array, offset: number, length: number) =>
      this.world && action?.(this.world, new Uint8Array(memory.buffer, memory.byteOffset + offset, length));
    FS.streams = [];
    devices.forEach(([name, flags, read, write], fd) => {
      const device = FS.makedev(100, fd);
      FS.registerDevice(device, {
        read: (_, ...span) => Number(use(read, ...span) ?? 0),
        write(_, memory, offset, length) {
          use(write, memory, offset, length);
          return length;
        },
      });
      FS.mkdev(`/dev/${name}`, device);
      FS.open(`/dev/${name}`, flags);
    });
  }

  private poll(): void {
    if (!this.world) return;
    this.world.outbox.flushIfDue();
    const remainingMs = this.world.stopwatch.remainingMs();
    if (remainingMs > (this.interrupting ? -INTERRUPT_GRACE_MS : 0)) return;
    if (!this.interrupting) {
      this.interrupting = true;
      this.interpreter.exports.PyObject_CallNoArgs(this.entryPoints.interrupt);
    }
    throw new Halt("timeout");
  }

  private growHeap(wanted: number): number {
    const limit = this.clean.end + this.memoryLimitBytes + (this.world?.hasHeadroom ? HEADROOM_BYTES : 0);
    const granted = wanted <= limit && this.interpreter.emscripten.growMemory(Math.min(limit, Math.ceil(wanted * 1.2)));
    if (!granted && this.world) this.world.outOfMemory = true;
    return granted ? 1 : 0;
  }

  loadLibraries(paths: string[]): void {
    this.loadingLibraries = true;
    loadLibraries(this.interpreter, paths);
    this.loadingLibraries = false;
  }

  /** Makes the present state the clean one. */
  checkpoint(memoryLimitBytes: number): void {
    this.clean.save();
    this.disk.checkpoint();
    this.current = this.clean;
    this.memoryLimitBytes = memoryLimitBytes;
    this.tableLength = this.interpreter.emscripten.wasmTable.length;
    this.madeCallback = false;
  }

  private rewind(to: HeapCopy): void {
    if (this.current !== to) to.restore();
    this.current = to;
    this.disk.rewind(to === this.kept ? 1 : 0);
  }

  /** Runs a job and reports its end. Resolves to whether the batch goes on. */
  async run(job: Job, files: FileList, link: Link): Promise<boolean> {
    const world = new World(job, link, this.canSuspend);
    let ending: Halt["reason"];
    do {
      this.rewind(job.start === "kept" ? this.kept : this.clean);
      ending = await this.execute(world, files);
      if (ending === "waiting") world.tape.restartWith(await link.answer());
    } while (ending === "waiting");

    const { HEAPU8, wasmTable } = this.interpreter.emscripten;
    const keep = job.start === "cleanAndKeep" && ending === "returned";
    const grewTooMuch = world.outOfMemory || HEAPU8.length > this.clean.end + MAX_IDLE_GROWTH_BYTES;
    // What is kept must serve the jobs that follow, even in a worker that is due to be replaced.
    const spent = !keep && (grewTooMuch || this.madeCallback || wasmTable.length !== this.tableLength);
    const { outbox, outOfMemory } = world;
    outbox.send({
      type: "ended",
      ending,
      durationMs: world.stopwatch.elapsedMs(),
      truncated: outbox.truncated,
      outOfMemory,
      spent,
    });
    if (keep) {
      this.kept.save();
      this.disk.checkpoint();
      this.current = this.kept;
    }
    return !spent && ending !== "stackOverflow";
  }

  /** Serves one request in the state that the interpreter is in. */
  async execute(world: World, files: FileList = []): Promise<Halt["reason"]> {
    this.current = undefined;
    this.world = world;
    this.interrupting = false;
    const onFull = () => {
      throw new Halt("diskFull");
    };
    world.begin();
    try {
      // This can fail through the learner's doing: their import may have put a file in the way.
      for (const [path, contents] of files) this.disk.add(`${HOME}/${path}`, contents);
      this.disk.quota = { bytes: this.memoryLimitBytes, onFull };
      await this.call(this.entryPoints.serve);
      return "returned";
    } catch (thrown) {
      return thrown instanceof Halt ? thrown.reason : endingOf(thrown);
    } finally {
      this.world = this.disk.quota = undefined;
    }
  }

  newWorld(job: Job, link: Link): World {
    return new World(job, link, this.canSuspend);
  }
}

function endingOf(thrown: unknown): Ending {
  // Firefox has an error class of its own for a full stack.
  const overflow = thrown instanceof Error && /call stack|too much recursion/i.test(thrown.message);
  return overflow ? "stackOverflow" : "crashed";
}
