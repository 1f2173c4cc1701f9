import { defineConfig } from "@playwright/test";
import { findChromium } from "./tests/support/browsers.mjs";

// Unlike a full browser, the headless shell crashes on an out-of-bounds access unless it checks each one.
const args = ["--disable-gpu", "--js-flags=--wasm-enforce-bounds-checks"];

export default defineConfig({
  testDir: "tests",
  testMatch: "**/*.spec.mjs",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  // Limits are measured against the clock, so tests must not compete for the processor.
  workers: 1,
  // A pause of a shared CI machine can look like a timeout. The report still names such a test as flaky.
  retries: process.env.CI ? 1 : 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { launchOptions: { executablePath: findChromium(["chromium-headless-shell"]), args } },
});
