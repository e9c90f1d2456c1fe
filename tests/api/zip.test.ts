import { randomBytes } from "node:crypto";
import { LIMITS, readZip } from "dabble";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";

const zip = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([path, data]) => [path, typeof data === "string" ? strToU8(data) : data]),
    ),
  );

test("the project is found however deep, without what is generated around it", async () => {
  const unwanted = [
    ".git/config",
    "target/manifest.json",
    "logs/dbt.log",
    "env/pyvenv.cfg",
    "env/lib/a/dbt_project.yml",
    "models/._a.sql",
    "dev.duckdb",
  ];
  const wanted = ["dbt_packages/utils/dbt_project.yml", "dbt_project.yml", "models/logs/a.sql"];
  const inside = Object.fromEntries([...unwanted, ...wanted].map((path) => [`repo-main/data/shop/${path}`, "x"]));
  const found = await readZip(
    zip({ ...inside, "repo-main/README.md": "x", "__MACOSX/repo-main/dbt_project.yml": "x" }),
  );
  expect(found.map(({ name, root, scenario }) => [name, root, Object.keys(scenario.files)])).toEqual([
    ["shop", "repo-main/data/shop", wanted],
  ]);
});

test("a project that was started inside a virtual environment's folder is found", async () => {
  const paths = ["pyvenv.cfg", "Lib/site-packages/dbt/dbt_project.yml", "shop/dbt_project.yml", "shop/lib/a.sql"];
  const found = await readZip(zip(Object.fromEntries(paths.map((path) => [`env/${path}`, "x"]))));
  expect(found.map(({ scenario }) => Object.keys(scenario.files))).toEqual([["dbt_project.yml", "lib/a.sql"]]);
});

test("a zip of many files reports its progress", async () => {
  const models = Object.fromEntries(Array.from({ length: 1199 }, (_, index) => [`models/m${index}.sql`, "select 1"]));
  const done = [];
  const [{ scenario }] = await readZip(zip({ "dbt_project.yml": "", ...models }), (count) => done.push(count));
  expect(done).toEqual([500, 1000, 1200]);
  expect(scenario.files).toMatchObject(models);
});

test("a file that was damaged inside the zip is named", async () => {
  const stored = Buffer.from(
    zipSync({ "dbt_project.yml": strToU8("name: a"), "a.csv": strToU8("1999") }, { level: 0 }),
  );
  expect(await readZip(stored)).toHaveLength(1);
  stored.write("2", stored.indexOf("1999"));
  await expect(readZip(stored)).rejects.toThrow("a.csv does not match its checksum");
});

test("several projects are listed, the shallowest first", async () => {
  const found = await readZip(zip({ "r/a/b/dbt_project.yml": "", "r/z/dbt_project.yml": "" }));
  expect(found.map(({ root }) => root)).toEqual(["r/z", "r/a/b"]);
});

test("names and contents come as they were saved", async () => {
  const latin1 = Uint8Array.of(0x63, 0xe9);
  const [{ scenario }] = await readZip(
    zip({
      "dbt_project.yml": "\ufeffname: a\r\n",
      "models\\café 1.sql": "é",
      "seeds/a.csv": latin1,
      "../outside.sql": "",
    }),
  );
  expect(scenario.files).toEqual({
    "dbt_project.yml": "\ufeffname: a\r\n",
    "models/café 1.sql": "é",
    "seeds/a.csv": latin1,
  });
});

test("what is not a zip, or holds no project, is told so", async () => {
  await expect(readZip(strToU8("select 1"))).rejects.toThrow("not a zip");
  await expect(readZip(zip({ "models/a.sql": "" }))).rejects.toThrow("no dbt_project.yml");
});

test("a file too large is refused by its stated size, unless it is left out anyway", async () => {
  const statingHuge = (path) => {
    const bytes = Buffer.from(zip({ "dbt_project.yml": "", [path]: randomBytes(600_000) }));
    const directoryEntry = bytes.lastIndexOf("PK\x01\x02");
    bytes.writeUInt32LE(LIMITS.projectBytes + 1, directoryEntry + 24);
    return bytes;
  };
  await expect(readZip(statingHuge("seeds/big.csv"))).rejects.toThrow(/larger than the 500 MB.*seeds\/big.csv/);
  expect(await readZip(statingHuge("target/big.json"))).toHaveLength(1);
});
