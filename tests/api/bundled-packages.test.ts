// The hub packages that a build takes. They are made-up ones here, in a copy of the build.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { gatherPackages } from "../../scripts/hub-packages.js";
import { copyOfBuild } from "../extensions/builds.ts";
import { StandIn, units } from "../github.ts";

const scratch = mkdtempSync(path.join(tmpdir(), "dabble-"));
const newFolder = () => mkdtempSync(path.join(scratch, "folder-"));
/** More files than GitHub gives in an hour. */
const large = (version) => ({
  ...units(version),
  ...Object.fromEntries(
    Array.from({ length: 70 }, (_, n) => [`macros/m${n}.sql`, `{% macro m${n}() %}{% endmacro %}`]),
  ),
});

let github: StandIn;

async function startGitHub() {
  const started = await StandIn.start();
  started.publish("units", "v1.4.0", large("1.4.0"));
  started.publish("taxes", "1.0.0", { "dbt_project.yml": "name: taxes", LICENSE: "Anyone may pay." });
  return started;
}

beforeEach(async () => {
  github = await startGitHub();
  vi.stubEnv("DABBLE_GITHUB_API", github.hosts.api);
  vi.stubEnv("DABBLE_GITHUB_RAW", github.hosts.raw);
});
afterEach(() => {
  github.stop();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});
afterAll(() => rmSync(scratch, { recursive: true }));

describe("dbt deps", () => {
  let build: string;
  let dabble: typeof import("dabble");

  beforeAll(async () => {
    const [atBuild, folder] = [await startGitHub(), newFolder()];
    atBuild.redirect("rates", { redirectnamespace: "apex" });
    atBuild.writeFolder(folder, "units", "rates", "taxes");
    atBuild.stop();
    build = copyOfBuild();
    await gatherPackages(path.join(build, "pkg/hub"), folder);
    dabble = await import(path.join(build, "pkg/dist/index.js"));
    return () => rmSync(build, { recursive: true });
  });

  const RANGE = { package: "acme/units", version: "<2.0.0" };
  const RATES = { package: "acme/rates", version: ">=0.1.0" };

  /** Runs `dbt deps` on a computer of its own. */
  async function student(packages, options = {}, files = {}) {
    vi.stubEnv("XDG_CACHE_HOME", newFolder());
    const project = { "dbt_project.yml": "name: shop\nprofile: shop", "packages.yml": JSON.stringify({ packages }) };
    const workspace = await dabble.openWorkspace({ files: { ...project, ...files }, ...options });
    try {
      const { ok, log, diagnostics } = await workspace.dbt("deps");
      const macro = await workspace.read("dbt_packages/units/macros/version.sql");
      const isWarned = diagnostics.some(({ code }) => code === "PackageMayBeOutdated");
      return { ok, log, isWarned, version: macro?.split("'")[1], scenario: workspace.scenario() };
    } finally {
      await workspace.close();
    }
  }

  async function classOf30(packages) {
    github.allowance = { api: 60, raw: 60 };
    const students = [];
    for (let count = 0; count < 30; count++) students.push(await student(packages));
    return students;
  }

  test("a class of 30 installs three packages, in 60 requests an hour", async () => {
    const students = await classOf30([RATES, RANGE, { package: "acme/taxes", version: ">=1.0.0" }]);
    expect(students.map(({ ok, version }) => [ok, version])).toEqual(Array(30).fill([true, "1.4.0"]));
    // Only the hub's index is asked for, and until the limit it shows that dbt would pick the same.
    expect(github.requests.filter((url) => !url.includes("hub.getdbt.com"))).toEqual([]);
    expect(students.map(({ isWarned }) => isWarned)).toEqual([...Array(20).fill(false), ...Array(10).fill(true)]);
    expect(students[29].log).toMatch(/whether acme\/units has a later.* 1.4.0 is used.* 60 requests/);
  });

  test("a class of 30 is told so if the hub has moved on and GitHub does not give the new release", async () => {
    github.publish("units", "1.5.0", large("1.5.0"));
    const students = await classOf30([RANGE]);
    expect(students.map(({ version, isWarned }) => [version, isWarned])).toEqual(Array(30).fill(["1.4.0", true]));
    expect(students[0].log).toContain("dbt would install acme/units 1.5.0");
  });

  test("a newer release is installed if it can be, and an exact version is never swapped", async () => {
    github.publish("units", "1.5.0", units("1.5.0"));
    expect(await student([RANGE])).toMatchObject({ version: "1.5.0", isWarned: false });
    github.allowance = { api: 0, raw: 0 };
    expect(await student([{ ...RANGE, version: "1.5.0" }])).toMatchObject({ ok: false, version: undefined });
    expect(await student([{ ...RANGE, version: ">2.0.0" }])).toMatchObject({ ok: false, version: undefined });
  });

  test("an exact version, a link's lock and an offline workspace ask GitHub nothing", async () => {
    expect(await student([{ ...RANGE, version: "1.1.0" }])).toMatchObject({ version: "v1.1.0", isWarned: false });
    const offline = await student([RATES], { offline: true });
    expect(offline).toMatchObject({ version: "1.4.0", isWarned: true, log: expect.stringContaining("apex/rates") });

    github.publish("units", "1.5.0", units("1.5.0"));
    const { workspace, steps } = await dabble.replay(dabble.decodeLink(await dabble.createLink(offline.scenario)));
    onTestFinished(() => workspace.close());
    expect(steps[0].outcome.log).toContain("Installed acme/units 1.4.0");
    expect(await workspace.read("dbt_packages/units/LICENSE")).toBe(units("").LICENSE);
    expect(github.requests).toEqual([]);
  });

  test("a copy that the user added is not given up for a release that may be older", async () => {
    const files = Object.entries({ ...units("mine"), ".dabble-package": "acme/units" });
    const copy = Object.fromEntries(files.map(([name, text]) => [`dbt_packages/units/${name}`, text]));
    expect(await student([RANGE], { offline: true }, copy)).toMatchObject({ ok: true, version: "mine" });
  });

  test("a release whose zip is gone is fetched from GitHub", async () => {
    rmSync(path.join(build, "pkg/hub/hub-acme-units-0.9.0.zip"));
    expect((await student([{ ...RANGE, version: "0.9.0" }])).version).toBe("0.9.0");
    expect(github.requests).toContain("/raw/acme/dbt-units/0.9.0/dbt_project.yml");
  });
});

describe("the build", () => {
  async function gather(folder, cache = newFolder(), offline = false) {
    const [out, warn] = [newFolder(), vi.spyOn(console, "warn").mockImplementation(() => {})];
    warn.mockClear();
    await gatherPackages(out, folder, cache, offline);
    const zips = readdirSync(out).filter((name) => name.endsWith(".zip"));
    return { zips, said: warn.mock.calls.join("\n"), licences: readFileSync(`${out}/PACKAGE-LICENSES.txt`, "utf8") };
  }

  test("passes on each licence, and leaves out a release that has none", async () => {
    github.publish("rates", "0.2.0", { "dbt_project.yml": "name: rates" });
    const folder = newFolder();
    github.writeFolder(folder, "rates");
    expect(await gather(folder)).toEqual({
      zips: ["hub-acme-rates-0.1.0.zip"],
      said: "Building without acme/rates 0.2.0: It has no licence file to pass on.",
      licences: expect.stringMatching(/acme\/rates 0.1.0\s+Anyone may use these rates/),
    });
  });

  test("downloads the latest releases once, and then gets by on its cache", async () => {
    const [folder, cache] = [newFolder(), newFolder()];
    github.writeFolder(folder, "units");
    const answer = vi.fn(async (url) => {
      if (url.endsWith("/dbt_external_tables.json")) return Response.json(github.entryOf("units"));
      const [, version] = /tar\.gz\/v?(.*)/.exec(url) ?? [];
      if (!version) return new Response("", { status: 404 });
      if (version === "1.3.0") return new Response("<h1>Sign in</h1>");
      return new Response(execFileSync("tar", ["-czf", "-", "-C", path.join(folder, "acme/units"), version]));
    });
    vi.stubGlobal("fetch", answer);
    const zips = ["1.4.0", "2.0.0"].map((version) => `hub-dbt-labs-dbt_external_tables-${version}.zip`);
    const online = await gather(null, cache);
    expect(online).toMatchObject({ zips, said: expect.stringContaining("dbt_external_tables 1.3.0") });

    answer.mockClear();
    expect((await gather(null, cache, true)).zips).toEqual(zips);
    expect((await gather(path.join(cache, "hub"))).zips).toEqual(zips);
    expect(answer).not.toHaveBeenCalled();

    answer.mockImplementation(async () => new Response("<h1>Sign in</h1>"));
    utimesSync(path.join(cache, "hub/dbt-labs/dbt_external_tables.json"), 0, 0);
    expect((await gather(null, cache)).zips).toEqual(zips);
    expect(answer.mock.calls.join()).toContain("dbt_external_tables.json");
  });
});
