// Finds or installs the browser that the tests drive.
import { isExecutable, output, run, runLocal, TaskError, which } from "./shell.js";

const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** The system's Chromium or Chrome. Where there is none, undefined makes Playwright use its own. */
export function findChromium() {
  return (
    process.env.CHROMIUM_PATH ||
    which("chromium", "chromium-browser", "google-chrome") ||
    [MAC_CHROME].find(isExecutable)
  );
}

export function ensureChromium() {
  const found = findChromium();
  if (found && !isExecutable(found)) throw new TaskError(`CHROMIUM_PATH is ${found}, which is not a program.`);
  if (found) return;
  const hasApt = process.getuid?.() === 0 && which("apt-get") !== undefined;
  // Ubuntu's package only installs a snap, which a container cannot run.
  if (hasApt && output("sh", ["-c", ". /etc/os-release && echo $ID"]) === "debian") {
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-qq", "-y", "--no-install-recommends", "chromium"], {
      DEBIAN_FRONTEND: "noninteractive",
    });
    return;
  }
  try {
    runLocal("playwright", ["install", "--only-shell", ...(hasApt ? ["--with-deps"] : []), "chromium"]);
  } catch {
    throw new TaskError("Chromium could not be downloaded. Install it or Chrome, or set CHROMIUM_PATH to one.");
  }
}
