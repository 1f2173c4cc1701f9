// Opens a URL in each browser engine, as an ordinary process with a profile of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import which from "which";
import { findChromium } from "../support/browsers.mjs";

const find = (...names) => names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

const CHROMIUM_FLAGS = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/** With no name look-ups, Firefox's own services reach nothing. */
const FIREFOX_PREFERENCES = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "app.normandy.enabled": false,
  "app.update.enabled": false,
  "dom.push.connection.enabled": false,
  "browser.safebrowsing.update.enabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "termsofuse.bypassNotification": true,
};

function findMiniBrowser() {
  const libraries = existsSync("/usr/lib") ? readdirSync("/usr/lib").filter((name) => name.includes("-linux-")) : [];
  const folders = ["/usr/libexec", ...libraries.map((name) => `/usr/lib/${name}`)];
  return find(...folders.flatMap((folder) => ["4.1", "4.0"].map((api) => `${folder}/webkit2gtk-${api}/MiniBrowser`)));
}

/** `programs` holds `undefined` for each that is not installed. */
export const BROWSERS = {
  Chromium: {
    programs: [findChromium(["chromium-headless-shell"])],
    debian: "chromium",
    args: (url, profile) => [...CHROMIUM_FLAGS, `--user-data-dir=${profile}`, url],
  },
  Firefox: {
    programs: [find("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")],
    debian: "firefox-esr",
    args(url, profile) {
      const lines = Object.entries(FIREFOX_PREFERENCES).map(
        (entry) => `user_pref(${entry.map((part) => JSON.stringify(part))});`,
      );
      writeFileSync(join(profile, "user.js"), lines.join("\n"));
      return ["--headless", "--no-remote", "--profile", profile, url];
    },
  },
  WebKitGTK: {
    programs: [find("xvfb-run"), findMiniBrowser()],
    debian: "webkit2gtk-driver xvfb xauth",
    args: (url) => ["--auto-servernum", findMiniBrowser(), url],
  },
};

/** Returns a function that ends the browser, and every process that it started. */
export function launch({ programs: [program], args }, url) {
  const profile = mkdtempSync(join(tmpdir(), "python-exercise-browser-"));
  const env = { ...process.env, HOME: profile, TMPDIR: profile };
  const browser = spawn(program, args(url, profile), { env, detached: true, stdio: "ignore" });
  const exited = once(browser, "exit");
  return async () => {
    if ((browser.exitCode ?? browser.signalCode) === null)
      process.kill(process.platform === "win32" ? browser.pid : -browser.pid);
    await exited;
    // Its children may still be writing there. Unlike `rmSync`, each retry of `rm` lists the folder anew.
    await rm(profile, { recursive: true, force: true, maxRetries: 10 });
  };
}
