// Finds the object through which a platform speaks SCORM.

type Methods = Record<string, (...args: string[]) => unknown>;

interface ScormApi {
  call(method: string, args: string[]): string;
}

/** Looks where the standard says: in the frames around this one, then around the window that opened it. */
export function findScormApi(name: string): ScormApi | undefined {
  for (const frame of [...framesAround(window), ...framesAround(top?.opener)]) {
    try {
      const methods: Methods | undefined = Reflect.get(frame, name);
      if (methods) return { call: (method, args) => String(methods[method]?.(...args) ?? "") };
    } catch {
      // A frame of another origin; the API may be further out.
    }
  }
  return undefined;
}

export function isOnline(): boolean {
  return navigator.onLine;
}

function framesAround(frame: Window | null | undefined): Window[] {
  if (!frame) return [];
  return frame.parent === frame ? [frame] : [frame, ...framesAround(frame.parent)];
}
