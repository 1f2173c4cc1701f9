// What the exercises of a page share: listeners that exist only while one of them is in it.

import { releaseIdleWorkers } from "./link";

export interface Resident {
  surroundingsChanged(): void;
  /** Without a key, any may have changed. */
  storageChanged(key?: string): void;
}

/** A page that swaps one exercise for the next keeps its warm Python. */
const RELEASE_AFTER_MS = 2000;

/** A page in the back-forward cache misses storage events. */
const STORAGE_NEWS = ["storage", "pageshow"];

const residents = new Set<Resident>();
const languageWatcher = new MutationObserver(refreshAll);
let release: ReturnType<typeof setTimeout> | undefined;

export function enter(resident: Resident): void {
  residents.add(resident);
  clearTimeout(release);
  languageWatcher.observe(document, { subtree: true, attributeFilter: ["lang"] });
  for (const type of STORAGE_NEWS) addEventListener(type, onStorage);
}

export function leave(resident: Resident): void {
  if (!residents.delete(resident) || residents.size > 0) return;
  languageWatcher.disconnect();
  for (const type of STORAGE_NEWS) removeEventListener(type, onStorage);
  release = setTimeout(releaseIdleWorkers, RELEASE_AFTER_MS);
}

export function refreshAll(): void {
  for (const resident of residents) resident.surroundingsChanged();
}

function onStorage(event: Event): void {
  const key = (event instanceof StorageEvent && event.key) || undefined;
  for (const resident of residents) resident.storageChanged(key);
}
