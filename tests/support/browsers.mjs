import which from "which";

const CHROMIUMS = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "microsoft-edge",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:/Program Files/Google/Chrome/Application/chrome.exe",
  "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
];

/** `preferred` names programs to look for first. */
export function findChromium(preferred = []) {
  const found =
    process.env.PYTHON_EXERCISE_BROWSER ??
    [...preferred, ...CHROMIUMS].map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!found) {
    throw new Error(
      "No browser found. Install Chromium or Chrome (Debian: `apt-get install chromium`), or set PYTHON_EXERCISE_BROWSER to its path.",
    );
  }
  return found;
}
