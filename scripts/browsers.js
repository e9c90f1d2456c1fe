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

export function findFirefox() {
  return process.env.FIREFOX_PATH || which("firefox-esr", "firefox") || [MAC_FIREFOX].find(isExecutable);
}

export function ensureChromium() {
  if (isInstalled(findChromium(), "CHROMIUM_PATH") || installFromDebian("chromium")) return;
  try {
    runLocal("playwright", ["install", "--only-shell", ...(canUseApt() ? ["--with-deps"] : []), "chromium"]);
  } catch {
    throw new TaskError("Chromium could not be downloaded. Install it or Chrome, or set CHROMIUM_PATH to one.");
  }
}

export function ensureFirefox() {
  if (isInstalled(findFirefox(), "FIREFOX_PATH") || installFromDebian("firefox-esr")) return;
  throw new TaskError("The tests need Firefox. Install it, or set FIREFOX_PATH to it.");
}

/**
 * @param {string | undefined} found
 * @param {string} variable which can name the program
 */
function isInstalled(found, variable) {
  if (found && !isExecutable(found)) throw new TaskError(`${variable} is ${found}, which is not a program.`);
  return Boolean(found);
}

const canUseApt = () => process.getuid?.() === 0 && which("apt-get") !== undefined;

/**
 * Returns false if this is not Debian, or apt cannot be used. Ubuntu's packages only install snaps, which a container cannot run.
 * @param {string} name
 */
function installFromDebian(name) {
  if (!canUseApt() || output("sh", ["-c", ". /etc/os-release && echo $ID"]) !== "debian") return false;
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-qq", "-y", "--no-install-recommends", name], { DEBIAN_FRONTEND: "noninteractive" });
  return true;
}
