// Opens the sandbox's frame in whichever way the host's headers allow.

import page from "../../target/runtime/site/pyodide/sandbox.html" with { type: "text" };
import { blockedBy } from "../bridges/policy";
import type { FromFrame } from "../sandbox/messages";

/** How long a frame may stay silent, once loaded and at all, before the next way joins the race. */
const HEAD_START_MS = 500;
const UNLOADED_MS = 2000;
const GIVE_UP_MS = 30_000;
/** Once a policy has refused one way, silence from the others that have loaded means the same. */
const GIVE_UP_WHEN_BLOCKED_MS = 4000;

interface Sandbox {
  element: HTMLIFrameElement;
  port: MessagePort;
}

type Way = { src: string } | { srcdoc: string };

/** `srcdoc` is untouched by `X-Frame-Options` and by wrong content types, but inherits the page's policy. */
function waysToOpen(pageUrl: string, scriptUrl: string): Way[] {
  const nonce = crypto.getRandomValues(new Uint32Array(4)).join("");
  const tag = `<script nonce="${nonce}" src="${scriptUrl.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}">`;
  // Passes a policy that forbids inline script.
  const linked = {
    srcdoc: page.replace(/sha256-[^']+/, `nonce-${nonce}`).replace(/<script>.*(?=<\/script>)/s, () => tag),
  };
  // Has a policy of its own, for pages whose policy is stricter than we need.
  const served = { src: pageUrl };
  // Needs no request, which a cross-origin isolated page or a login would refuse to an opaque origin.
  const inline = { srcdoc: page };
  return crossOriginIsolated ? [inline, linked, served] : [linked, served, inline];
}

export async function openSandbox(pageUrl: string, scriptUrl: string): Promise<Sandbox> {
  const ways = waysToOpen(pageUrl, scriptUrl);
  const elements: HTMLIFrameElement[] = [];
  const racing = new AbortController();
  let failure: string | undefined;
  let violation: string | undefined;

  const sandbox = await new Promise<Sandbox | undefined>((settle) => {
    let loading = ways.filter((way) => "srcdoc" in way).length;
    const giveUpIfBlocked = () => {
      if ((failure || violation) && loading === 0) setTimeout(settle, GIVE_UP_WHEN_BLOCKED_MS);
    };
    const attempt = (index: number) => {
      const way = ways[index];
      if (!way || elements[index] || racing.signal.aborted) return;
      const element = Object.assign(document.createElement("iframe"), way);
      element.sandbox.add("allow-scripts");
      element.style.display = "none";
      element.onload = () => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = ({ data }: MessageEvent<FromFrame>) => {
          if (data.type === "pong") return settle({ element, port: port1 });
          failure ??= data.message;
          giveUpIfBlocked();
          attempt(index + 1);
        };
        element.contentWindow?.postMessage(null, "*", [port2]);
        setTimeout(attempt, HEAD_START_MS, index + 1);
        if ("srcdoc" in way) loading -= 1;
        giveUpIfBlocked();
      };
      // Not every browser fires `load` for a frame that it refused.
      setTimeout(attempt, UNLOADED_MS, index + 1);
      elements.push(element);
      // Outside the body, which frameworks replace.
      document.documentElement.append(element);
    };
    const noteViolation = ({ effectiveDirective }: SecurityPolicyViolationEvent) => {
      if (!/^(frame|child)-src/.test(effectiveDirective)) return;
      violation = blockedBy(effectiveDirective);
      giveUpIfBlocked();
    };
    addEventListener("securitypolicyviolation", noteViolation, { signal: racing.signal });
    setTimeout(settle, GIVE_UP_MS);
    attempt(0);
  });

  racing.abort();
  for (const element of elements) if (element !== sandbox?.element) element.remove();
  if (sandbox) return sandbox;
  // In WebKit, `'self'` matches nothing inside a sandboxed frame.
  const advice = `a Content-Security-Policy's script-src must name ${new URL(scriptUrl).origin}`;
  throw new Error(failure ?? `${violation ?? "the browser did not start it"}; ${advice}`);
}
