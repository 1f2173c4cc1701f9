// A browser's error for a blocked request does not say that a Content-Security-Policy blocked it.

/** The browser tells of a violation in a task of its own, which may follow the failure. */
const VIOLATION_WITHIN_MS = 50;

export function blockedBy(directive: string): string {
  return `the page's Content-Security-Policy blocks it with its ${directive} directive`;
}

/** Loads `url` through `load`. If the page's policy is why that fails, the error names the directive. */
export async function namingPolicy<T>(url: string, load: (url: string) => Promise<T>): Promise<T> {
  let directive: string | undefined;
  const note = ({ blockedURI, disposition, effectiveDirective }: SecurityPolicyViolationEvent) => {
    const isOurs = blockedURI === "wasm-eval" || new URL(url, document.baseURI).href.startsWith(blockedURI);
    if (isOurs && disposition === "enforce") directive = effectiveDirective;
  };
  addEventListener("securitypolicyviolation", note);
  try {
    return await load(url);
  } catch (error) {
    await new Promise((resolve) => setTimeout(resolve, VIOLATION_WITHIN_MS));
    throw directive ? new Error(blockedBy(directive)) : error;
  } finally {
    removeEventListener("securitypolicyviolation", note);
  }
}
