// Makes Emscripten's in-memory files rewindable, and bounds what a job can write.
//
// A node is copied the first time it changes after a checkpoint, so a rewind costs what the job
// changed, however many files the packages brought.

import type { Emscripten } from "./interpreter";

interface FileNode {
  id: number;
  parent: FileNode;
  usedBytes?: number;
  contents?: Uint8Array | Int8Array | Record<string, FileNode>;
}

interface OpenFile {
  node: FileNode;
  /** Flags and position. */
  shared: object;
}

type Transfer = (file: OpenFile, memory: Uint8Array, offset: number, length: number) => number;

export interface FileSystem {
  streams: (OpenFile | null)[];
  nextInode: number;
  currentPath: string;
  hashAddNode(node: FileNode): void;
  hashRemoveNode(node: FileNode): void;
  lookup(parent: FileNode, name: string): FileNode;
  mkdirTree(path: string): void;
  writeFile(path: string, data: Uint8Array | string, options?: { canOwn: boolean }): void;
  registerDevice(id: number, operations: { read?: Transfer; write?: Transfer }): void;
  makedev(major: number, minor: number): number;
  mkdev(path: string, id: number): void;
  open(path: string, flags: string): OpenFile;
  close(file: OpenFile): void;
  chdir(path: string): void;
}

type Operations = Record<string, (...args: never[]) => unknown>;
export interface MemoryFileSystem {
  expandFileStorage(node: FileNode, capacity: number): void;
  ops_table: Record<"dir" | "file" | "link" | "chrdev", { node: Operations; stream: Operations }>;
}

interface Checkpoint {
  nextInode: number;
  currentPath: string;
  streams: (OpenFile | null)[];
  streamStates: (object | undefined)[];
  usedBytes: number;
  originals: Map<FileNode, FileNode>;
}

/** What a file or folder costs before it has contents. */
const NODE_BYTES = 512;

export class Disk {
  private readonly fs: FileSystem;
  private readonly checkpoints: Checkpoint[] = [];
  /** Arrays that outlive a rewind, such as a fixture's. */
  private readonly borrowed = new WeakSet<FileNode>();
  private usedBytes = 0;
  /** While set, `onFull` is called in place of a write that would pass `bytes`. */
  quota: { bytes: number; onFull(): never } | undefined;

  constructor({ FS, MEMFS }: Emscripten) {
    this.fs = FS;
    const { dir, file, link, chrdev } = MEMFS.ops_table;
    this.lookUpInFolders(dir.node);
    for (const kind of [dir, file, link, chrdev]) {
      before(kind.node, "setattr", (node: FileNode, { size }: { size?: number }) => {
        if (size !== undefined) this.charge(size - (node.usedBytes ?? 0));
        this.touch(node);
      });
    }
    before(file.stream, "write", ({ node }: OpenFile, _: unknown, __: number, length: number, position: number) => {
      this.charge(Math.max(0, position + length - (node.usedBytes ?? 0)));
      this.touch(node);
      // Emscripten grows a large file by an eighth at a time, copying it each time.
      const capacity = (node.contents as Uint8Array).length;
      if (capacity > 0 && position + length > capacity) MEMFS.expandFileStorage(node, 2 * (position + length));
    });
    // `msync` writes without going through the table.
    before(file.stream, "msync", ({ node }: OpenFile) => this.touch(node));
    for (const creating of ["mknod", "symlink"]) {
      before(dir.node, creating, (folder: FileNode, name: string, target: unknown) => {
        this.charge(NODE_BYTES + 2 * `${name}${target}`.length);
        this.touch(folder);
      });
    }
    for (const removing of ["unlink", "rmdir"]) {
      before(dir.node, removing, (folder: FileNode, name: string) => {
        const node = FS.lookup(folder, name);
        if (!FS.streams.some((open) => open?.node === node)) this.charge(-NODE_BYTES - (node.usedBytes ?? 0));
        this.touch(folder);
      });
    }
    before(dir.node, "rename", (node: FileNode, folder: FileNode) => {
      for (const changed of [node, node.parent, folder]) this.touch(changed);
    });
  }

  /** Emscripten finds names in a table of its own, which would also need rewinding. Folders know them too. */
  private lookUpInFolders(operations: Operations): void {
    const fs = this.fs as FileSystem & { nameTable: unknown[] };
    const missing = operations.lookup as () => never;
    operations.lookup = (folder: FileNode, name: string) => {
      const entries = folder.contents as Record<string, FileNode>;
      return Object.hasOwn(entries, name) ? entries[name] : missing();
    };
    fs.nameTable.fill(undefined);
    fs.hashAddNode = fs.hashRemoveNode = () => {};
  }

  /** Adds a file without copying it. */
  add(path: string, contents: Uint8Array | string): void {
    this.fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.fs.writeFile(path, contents, { canOwn: true });
    const file = this.fs.open(path, "r");
    this.borrowed.add(file.node);
    this.fs.close(file);
  }

  checkpoint(): void {
    const { nextInode, currentPath, streams } = this.fs;
    const streamStates = streams.map((open) => (open ? { ...open.shared } : undefined));
    this.checkpoints.push({
      nextInode,
      currentPath,
      streams: [...streams],
      streamStates,
      usedBytes: this.usedBytes,
      originals: new Map(),
    });
  }

  /** Goes back to the checkpoint with this index, and forgets later ones. */
  rewind(level: number): void {
    const undone = this.checkpoints.splice(level).reverse();
    for (const { originals } of undone) {
      for (const [node, original] of originals) Object.assign(node, original);
      originals.clear();
    }
    const target = undone.at(-1);
    if (!target) throw new Error(`there is no checkpoint ${level}`);
    this.checkpoints.push(target);
    const { nextInode, currentPath, streams, streamStates } = target;
    Object.assign(this.fs, { nextInode, currentPath, streams: [...streams] });
    streams.forEach((open, fd) => {
      // Closing a file takes its number away.
      if (open) Object.assign(open, { fd, shared: Object.assign(open.shared, streamStates[fd]) });
    });
    this.usedBytes = target.usedBytes;
  }

  private touch(node: FileNode): void {
    const checkpoint = this.checkpoints.at(-1);
    const needsSaving = checkpoint && node.id < checkpoint.nextInode && !checkpoint.originals.has(node);
    if (needsSaving) checkpoint.originals.set(node, { ...node });
    if ((this.borrowed.delete(node) || needsSaving) && node.contents) {
      node.contents = ArrayBuffer.isView(node.contents) ? node.contents.slice() : { ...node.contents };
    }
  }

  private charge(bytes: number): void {
    if (!this.quota) return;
    if (this.usedBytes + bytes > this.quota.bytes) this.quota.onFull();
    this.usedBytes += bytes;
  }
}

function before<Args extends unknown[]>(operations: Operations, name: string, hook: (...args: Args) => void): void {
  const original = operations[name] as unknown as (...args: Args) => unknown;
  operations[name] = ((...args: Args) => {
    hook(...args);
    return original(...args);
  }) as Operations[string];
}
