// What the exercises of a page share: listeners that exist only while one of them is in it.

import { releaseIdleWorkers } from "./link";

export interface Resident {
  surroundingsChanged(): void;
  storageChanged(key: string): void;
}

/** A page that swaps one exercise for the next keeps its warm Python. */
const RELEASE_AFTER_MS = 2000;

const residents = new Set<Resident>();
const languageWatcher = new MutationObserver(refreshAll);
let release: ReturnType<typeof setTimeout> | undefined;

export function enter(resident: Resident): void {
  residents.add(resident);
  clearTimeout(release);
  languageWatcher.observe(document, { subtree: true, attributeFilter: ["lang"] });
  addEventListener("storage", onStorage);
}

export function leave(resident: Resident): void {
  if (!residents.delete(resident) || residents.size > 0) return;
  languageWatcher.disconnect();
  removeEventListener("storage", onStorage);
  release = setTimeout(releaseIdleWorkers, RELEASE_AFTER_MS);
}

export function refreshAll(): void {
  for (const resident of residents) resident.surroundingsChanged();
}

function onStorage({ key }: StorageEvent): void {
  if (key) for (const resident of residents) resident.storageChanged(key);
}
