// Finds or installs the browser that the tests drive.
import { isExecutable, run, runLocal, which } from "./shell.js";

const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** The system's Chromium or Chrome. Where there is none, undefined makes Playwright use its own. */
export function findChromium() {
  return (
    process.env.CHROMIUM_PATH ??
    which("chromium", "chromium-browser", "google-chrome") ??
    [MAC_CHROME].find(isExecutable)
  );
}

export function ensureChromium() {
  if (findChromium()) return;
  if (process.getuid?.() === 0 && which("apt-get")) {
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-qq", "-y", "--no-install-recommends", "chromium"], {
      DEBIAN_FRONTEND: "noninteractive",
    });
  } else {
    runLocal("playwright", ["install", "chromium"]);
  }
}
