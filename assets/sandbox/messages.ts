// What the page sends the frame and its workers besides JSON: bytes and ports.

import type { Job } from "../generated/Job";
import type { EntryPoints } from "./machine";

/** Files end to end in one blob, which crosses processes without a copy. */
export interface Archive {
  blob: Blob;
  entries: [path: string, size: number][];
}

/** The interpreter once its packages are imported, which spares the next worker that wait. */
export interface PackagesSnapshot {
  heap: Blob;
  tableLength: number;
}

export interface Boot {
  type: "boot";
  stdlib: Uint8Array;
  /** Each is laid over the one before. */
  snapshots: ArrayBuffer[];
  entryPoints: EntryPoints;
  memoryLimitBytes: number;
  packages?: { files: Archive; preload: Job; snapshot?: PackagesSnapshot | undefined } | undefined;
}

export type ToWorker =
  | Boot
  | { type: "fixtures"; visible: Archive; hidden: Archive }
  | { type: "batch"; json: string }
  | { type: "answer"; text: string | null };

/** A string is the JSON of a list of events. */
export type FromWorker =
  string | { type: "booted"; snapshot?: PackagesSnapshot | undefined } | { type: "failed"; message: string };

export type ToFrame =
  | { type: "wasm"; bytes: Uint8Array<ArrayBuffer> }
  | { type: "spawn"; id: number; port: MessagePort }
  | { type: "terminate"; id: number }
  | { type: "ping"; id?: number | undefined };

/** The frame gives a new worker both, in either order. */
export type ToNewWorker = { wasm: WebAssembly.Module } | { port: MessagePort };

/** `vanished` speaks of the worker that the ping named. */
export type FromFrame = { type: "pong"; vanished?: boolean } | { type: "failed"; message: string };
