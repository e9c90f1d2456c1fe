import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createLink, decodeLink, openWorkspace, readGitHub, replay } from "dabble";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { StandIn, TOOLS, units } from "../github.ts";

const PROJECT = {
  "dbt_project.yml": "name: shop\nprofile: shop\n",
  "models/a.sql": "select {{ units.version() }} as v",
};
const hub = (name, version, more = "") => `  - package: acme/${name}\n    version: ${version}\n${more}`;
const GIT = "  - git: https://github.com/acme/tools.git\n    revision: v1\n    subdirectory: dbt\n";
const under = (folder, files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [folder + name, text]));

let github: StandIn;
let emptyCache: () => void;

beforeEach(async () => {
  github = await StandIn.start();
  const cache = mkdtempSync(path.join(tmpdir(), "dabble-"));
  emptyCache = () => rmSync(cache, { recursive: true, force: true });
  vi.stubEnv("XDG_CACHE_HOME", cache);
  vi.stubEnv("DABBLE_GITHUB_API", github.hosts.api);
  vi.stubEnv("DABBLE_GITHUB_RAW", github.hosts.raw);
  return () => {
    github.stop();
    emptyCache();
    vi.unstubAllEnvs();
  };
});

async function open(packages, options = {}, files = {}) {
  const all = { ...PROJECT, "packages.yml": `packages:\n${packages}`, ...files };
  const workspace = await openWorkspace({ files: all, now: "2024-07-10 12:00:00", ...options });
  onTestFinished(() => workspace.close());
  return workspace;
}

async function installed(workspace, command = "deps") {
  const { ok, log } = await workspace.dbt(command);
  expect(ok, log).toBe(true);
  return (await workspace.dbt("show -s a")).preview.rows[0][0];
}

describe("dbt deps", () => {
  test("takes the latest version that every condition and this dbt allow", async () => {
    const workspace = await open("");
    for (const [packages, expected, command] of [
      [hub("units", "1.0.0"), "1.0.0"],
      [hub("units", "1.1.0"), "v1.1.0"],
      [hub("units", '[">=1.0.0", "<2.0.0"]'), "v1.1.0"],
      [hub("units", '"<2.0.0"'), "1.3.0", "deps --no-version-check"],
      [hub("units", '"<=1.2.0"', "    install_prerelease: true\n"), "1.2.0-rc1"],
      [hub("units", '["<=1.2.0-rc1", "<1.2.0"]'), "v1.1.0"],
      [hub("units", '["<1.2.0", "<=1.2.0-rc1"]'), "1.2.0-rc1"],
      [hub("units", "1.2.0rc1+build.7"), "1.2.0-rc1"],
      [hub("units", '">=0.1.0"'), "2.0.0"],
      [hub("units", '">=0.1.0"') + hub("rates", "0.1.0"), "v1.1.0"],
      [hub("rates", "0.1.0") + GIT, "1.0.0"],
    ]) {
      await workspace.write({ "packages.yml": `packages:\n${packages}` });
      expect(await installed(workspace, command), packages).toBe(expected);
    }
    expect(github.requests.filter((url) => /README|png|integration/.test(url))).toEqual([]);
    expect((await workspace.dbt("build")).results.map(({ name }) => name).sort()).toEqual(["a", "rates"]);
  });

  test("writes dbt's lock file, and follows it until --upgrade", async () => {
    const workspace = await open(hub("units", '[">=1.0.0", "<1.1.0"]') + GIT);
    await workspace.dbt("deps --lock");
    // The hash is the one that dbt 1.12 gives this packages.yml.
    expect(await workspace.read("package-lock.yml")).toBe(`packages:
  - name: units
    package: acme/units
    version: 1.0.0
  - git: https://github.com/acme/tools.git
    name: toolbox
    revision: ${github.commitOf("acme/tools", "v1")}
    subdirectory: dbt
sha1_hash: 1db167260cbd53d51ae87e7c54b6b9a1c3dbc699
`);
    expect(await workspace.read("dbt_packages/units/dbt_project.yml")).toBeUndefined();
    github.publish("units", "1.0.1", units("1.0.1"));
    expect(await installed(workspace)).toBe("1.0.0");
    expect(await installed(workspace, "deps --upgrade")).toBe("1.0.1");
  });

  test("--add-package replaces the entry, and packages that are no longer named go", async () => {
    const workspace = await open(
      hub("units", "1.0.0"),
      {},
      under("dbt_packages/old/", { "dbt_project.yml": "name: old" }),
    );
    expect(await installed(workspace, "deps --add-package acme/units@2.0.0")).toBe("2.0.0");
    expect(await workspace.read("packages.yml")).toBe(`packages:\n${hub("units", "2.0.0")}`);
    expect(await workspace.read("dbt_packages/old/dbt_project.yml")).toBeUndefined();
  });

  test("fetches a release once, and gets by on what it has kept when GitHub is down", async () => {
    await installed(await open(hub("units", "1.0.0") + hub("rates", '">=0.1.0"')));
    github.requests = [];
    github.refusal = [500];
    const workspace = await open(hub("units", "1.0.0") + hub("rates", '">=0.1.0"'));
    expect((await workspace.dbt("deps")).log).toContain("Version 0.1.0 was chosen from an earlier list");
    expect(await installed(workspace)).toBe("1.0.0");
    expect(github.requests.filter((url) => !/acme\/rates\/(versions\?|index)/.test(url))).toEqual([]);
  });

  test("tries again after a server's error, a dropped connection or a short Retry-After", async () => {
    github.mishaps = [[503], "drop", [429, { "retry-after": "1" }]];
    expect(await installed(await open(hub("units", "1.0.0")))).toBe("1.0.0");
    expect(github.mishaps).toEqual([]);
  });

  test.for([
    [[503], 4, "HTTP 503"],
    [[429, { "retry-after": "120" }], 1, "Try again in 2 minutes"],
  ])("gives up on %j after %i tries", async ([refusal, tries, message]) => {
    github.refusal = refusal;
    expect((await (await open(GIT)).dbt("deps")).log).toContain(message);
    expect(github.requests).toHaveLength(tries);
  });

  test.for([
    [{ redirectnamespace: "apex" }, "apex/units"],
    [{ redirectname: "measures", redirectnamespace: null }, "acme/measures"],
    [{ redirectname: "measures", redirectnamespace: "apex" }, "apex/measures"],
  ])("warns of the hub's redirect %j, and installs by the old name", async ([redirect, newName]) => {
    github.redirect("units", redirect);
    const workspace = await open(hub("rates", "0.1.0"));
    const strictly = "deps --warn-error-options '{error: [PackageRedirectDeprecation]}'";
    expect(await workspace.dbt(strictly)).toMatchObject({ ok: false, log: expect.stringContaining(newName) });
    expect(await workspace.read("package-lock.yml")).toBeUndefined();

    const { ok, log } = await workspace.dbt("deps");
    expect([ok, log]).toEqual([true, expect.stringContaining(`acme/units is deprecated, and ${newName} takes`)]);
    expect(await workspace.read("package-lock.yml")).toContain("package: acme/units");
    expect((await workspace.dbt("deps --warn-error")).ok).toBe(false);
    expect((await workspace.dbt("deps --lock --warn-error")).ok).toBe(true);
    expect((await workspace.dbt("deps --warn-error-options '{silence: [Deprecations]}'")).log).not.toContain(newName);
  });

  test("a saved step that holds no answer about redirects replays with no request", async () => {
    const workspace = await open(hub("units", '"<2.0.0"'));
    await installed(workspace);
    const scenario = workspace.scenario();
    const [{ answers, lock: _, ...step }] = scenario.steps;
    const fewer = Object.entries(answers).filter(([key]) => !/^Bundled|index\.json$/.test(key));
    expect(fewer).toHaveLength(Object.keys(answers).length - 2);
    emptyCache();
    github.requests = [];
    const steps = [{ ...step, answers: Object.fromEntries(fewer) }];
    const replayed = await replay({ ...scenario, steps }, undefined, { offline: false });
    await replayed.workspace.close();
    expect([replayed.steps[0].outcome.ok, github.requests]).toEqual([true, []]);
  });

  test.for([
    [hub("nothing", "1.0.0"), /line 2: The hub has no package named acme\/nothing/],
    [hub("units", "0.9.0") + hub("rates", "0.1.0"), /No version of acme\/units is 0.9.0 and >=1.0.0 and <2.0.0/],
    [hub("units", "1.3.0"), /No version of acme\/units that is 1.3.0 runs on dbt 1.12/],
    [hub("units", '"~1.0"'), /'~1.0' is not a version/],
    [hub("units", '">=1.0.0,<1.2.0"'), /is not a version.*item of a list: \[">=1.0.0", "<1.2.0"\]/s],
    [hub("units", '">=1.0.0 <1.2.0"'), /is not a version/],
    [hub("units", "01.0.0"), /'01.0.0' is not a version/],
    [hub("units", "[null, 1.0.0]"), /`version` has an empty item/],
    [hub("units", "1.0.0", "    install-prerelease: true\n"), /line 4: `install-prerelease` is not a key/],
    [GIT.replace("revision", "version"), /`version` is not a key/],
    [GIT.replace("v1", "[v1]"), /`revision` takes one/],
    ["  - tarball: https://files.example/x.tar.gz\n", /needs a `name`/],
    ["  - package: acme/units\n", /needs a `version`/],
    [GIT + GIT.replace("v1", "main"), /wanted at different revisions: v1, main/],
    [GIT.replace("v1", "v9"), /no public repository acme\/tools with a revision v9/],
    [GIT.replace("v1", "../../x"), /cannot be the name of anything/],
    [GIT.replace("dbt\n", "other\n"), /has no other\/dbt_project.yml/],
    ["  - git: https://me:hunter2@git.example/x.git\n", /package https:\/\/git.example\/x could not .* only from/],
  ])("says what is wrong with %j, and changes nothing", async ([packages, message]) => {
    const { ok, log, wrote } = await (await open(packages)).dbt("deps");
    expect({ ok, wrote, log }).toEqual({ ok: false, wrote: undefined, log: expect.stringMatching(message) });
  });

  test("warns of a branch, and sends and keeps no token", async () => {
    const workspace = await open("  - git: https://hunter2@github.com/acme/tools\n    subdirectory: dbt\n");
    const { ok, log } = await workspace.dbt("deps");
    expect([ok, log]).toEqual([true, expect.stringContaining("follows HEAD")]);
    expect([log, await workspace.read("package-lock.yml"), ...github.requests].join()).not.toContain("hunter2");
    expect((await workspace.dbt("deps --upgrade --warn-error")).ok).toBe(false);
  });

  test("says when GitHub's limit ends, and asks no more", async () => {
    const reset = String(Math.floor(Date.now() / 1000) + 570);
    github.refusal = [403, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset }];
    const { log, missing } = await (await open(hub("units", '">=1.0.0"'))).dbt("deps");
    expect(log).toMatch(/60 requests an hour .* Try again in \d+ minutes/);
    expect([missing, github.requests.map((url) => url.split("/")[1]).sort()]).toEqual([["acme/units"], ["api", "raw"]]);
  });

  test("offline, names each missing package and takes a copy of it, with no request", async () => {
    const workspace = await open(GIT, { offline: true });
    expect((await workspace.dbt("deps")).missing).toEqual(["github.com/acme/tools/dbt"]);
    await workspace.write(under("dbt_packages/toolbox/", { ...TOOLS, ".dabble-package": "github.com/acme/tools/dbt" }));
    expect((await workspace.dbt("deps")).missing).toEqual(["acme/units"]);
    await workspace.write(under("dbt_packages/units/", units("mine")));
    expect(await installed(workspace)).toBe("mine");
    expect(github.requests).toEqual([]);
  });

  test.for([
    ["acme/units", "units", "anything", true],
    ["acme/units", "rates", "dbt-units-main", false],
    ["acme/units", "units_tests", "dbt-units-main/integration_tests", false],
    ["github.com/acme/tools/dbt", "toolbox", "tools-1/dbt", true],
    ["github.com/acme/tools/dbt", "toolbox", "tools-1", false],
    ["github.com/acme/tools/dbt", "rates", "dbt-rates-main", false],
    ["https://git.example/dbt-kit", "kit", "", true],
    ["https://git.example/named", "gadgets", "", true],
  ])("is %s the project %s in a zip's folder %j? %s", async ([label, name, root, isIt]) => {
    const workspace = await open(
      `${hub("units", "1.0.0")}${GIT}  - {git: "https://git.example/named", name: gadgets}\n`,
    );
    const { found, problem } = await workspace.ask("identifyPackage", label, `name: ${name}`, root);
    expect(found ?? problem.message).toBe(isIt ? name : `This zip holds the package '${name}', and not ${label}`);
  });

  test("a link carries the versions and not the files, and fetches only if it may", async () => {
    const workspace = await open(hub("units", '"<2.0.0"'));
    await installed(workspace);
    const received = decodeLink(await createLink(workspace.scenario()));
    expect(JSON.stringify(received)).not.toContain("macro");
    github.publish("units", "1.9.0", units("1.9.0"));
    emptyCache();
    github.requests = [];

    const replayed = async (scenario, permissions) => {
      const { workspace, steps } = await replay(scenario, undefined, permissions);
      await workspace.close();
      return steps[1].outcome.preview?.rows[0][0] ?? steps[0].outcome.log;
    };
    expect(await replayed(received)).toContain("--allow-fetch");
    expect(await replayed(workspace.scenario())).toBe("v1.1.0");
    expect(github.requests).toEqual([]);
    expect(await replayed(received, { offline: false })).toBe("v1.1.0");
  });
});

describe("a GitHub address", () => {
  const read = async (address) => {
    const found = await readGitHub(address, { hosts: github.hosts });
    return found.map(({ root, scenario }) => `${root}: ${Object.keys(scenario.files).join(" ")}`);
  };
  const SHOP = "dbt_project.yml models/a.sql";

  beforeEach(() => {
    const clutter = { "logo.png": "", ".github/ci.yml": "", "target/old.sql": "" };
    github.repositories["acme/data"] = {
      main: { ...PROJECT, ...clutter },
      "fix/dates": { ...under("dbt/our shop/", PROJECT), ...under("dbt/other/", PROJECT), "app/main.py": "" },
    };
  });

  test.for([
    ["https://github.com/acme/data", [`data: ${SHOP}`]],
    [" acme/data ", [`data: ${SHOP}`]],
    ["git@github.com:acme/data.git", [`data: ${SHOP}`]],
    ["github.com/acme/data/blob/main/models/a.sql#L1", [`data: ${SHOP}`]],
    ["https://github.com/acme/data/tree/fix/dates/dbt/our%20shop/", [`data/dbt/our shop: ${SHOP}`]],
    ["https://github.com/acme/data/tree/fix/dates", [`data/dbt/other: ${SHOP}`, `data/dbt/our shop: ${SHOP}`]],
  ])("%s opens", async ([address, projects]) => {
    expect(await read(address)).toEqual(projects);
  });

  test.for([
    ["https://gitlab.com/acme/data", /not the address of a repository/],
    ["acme/secret", /no public repository acme\/secret\. For a private one/],
    ["acme/data/tree/gone", /with a branch, tag or commit gone/],
    ["acme/data/tree/fix/dates/app", /no dbt_project.yml in or around acme\/data\/app/],
  ])("%s is refused with its cause", async ([address, message]) => {
    await expect(read(address)).rejects.toThrow(message);
  });

  test("whose listing is cut short opens by its folder, and never in part", async () => {
    github.treeLimit = 3;
    await expect(read("acme/data/tree/fix/dates")).rejects.toThrow("too large");
    expect(await read("acme/data/tree/fix/dates/dbt/other")).toEqual([`data/dbt/other: ${SHOP}`]);
  });
});
