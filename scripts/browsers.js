// Finds or installs the browsers that the tests drive.
import { isExecutable, output, run, runLocal, TaskError, which } from "./shell.js";

const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
const MAC_FIREFOX = "/Applications/Firefox.app/Contents/MacOS/firefox";

/** The system's Chromium or Chrome. Where there is none, undefined makes Playwright use its own. */
export function findChromium() {
  return (
    process.env.CHROMIUM_PATH ||
    which("chromium", "chromium-browser", "google-chrome") ||
    [MAC_CHROME].find(isExecutable)
  );
}

/** As `findChromium`. */
export function findFirefox() {
  return process.env.FIREFOX_PATH || which("firefox-esr", "firefox") || [MAC_FIREFOX].find(isExecutable);
}

export function ensureChromium() {
  ensure({ name: "Chromium", found: findChromium(), debian: "chromium", playwright: ["--only-shell", "chromium"] });
}

export function ensureFirefox() {
  ensure({ name: "Firefox", found: findFirefox(), debian: "firefox-esr", playwright: ["firefox"] });
}

/** @param {{ name: string, found: string | undefined, debian: string, playwright: string[] }} browser */
function ensure({ name, found, debian, playwright }) {
  const variable = `${name.toUpperCase()}_PATH`;
  if (found && !isExecutable(found)) throw new TaskError(`${variable} is ${found}, which is not a program.`);
  if (found) return;
  const hasApt = process.getuid?.() === 0 && which("apt-get") !== undefined;
  // Ubuntu's packages only install snaps, which a container cannot run.
  if (hasApt && output("sh", ["-c", ". /etc/os-release && echo $ID"]) === "debian") {
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-qq", "-y", "--no-install-recommends", debian], { DEBIAN_FRONTEND: "noninteractive" });
    return;
  }
  try {
    runLocal("playwright", ["install", ...(hasApt ? ["--with-deps"] : []), ...playwright]);
  } catch {
    throw new TaskError(`${name} could not be downloaded. Install it, or set ${variable} to where it is.`);
  }
}
