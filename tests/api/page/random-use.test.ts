// A user who types, erases, undoes, branches and reloads at random. Every word that they type is a new one.
import { history, undo } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { parseScenario } from "dabble";
import { difference, isQueued, readEarlierTexts } from "dabble/page";
import { expect, test } from "vitest";
import { backupOf } from "../../../pkg/dist/page/workspace-data.js";
import { formatBackup } from "../../../pkg/dist/scenario/yaml.js";
import { FileIdentities } from "../../../web/src/editor/fileIdentities";
import { planReversal } from "../../../web/src/files/undo";
import { randomFrom } from "../../differential/random.js";
import { Browser, contentsOf, saved } from "./browser";

const PATHS = ["models/a.sql", "models/b.sql", "analyses/a.sql", "models/c.sql"];
const SENT = {
  version: 1,
  now: "2024-07-10 12:00:00",
  files: { "models/a.sql": "start\n" },
  steps: [{ dbt: "run" }, { write: { "models/b.sql": "sent\n" } }],
};

const wordsIn = (value) => JSON.stringify(value).match(/w\p{Script=Han}z/gu) ?? [];

class User {
  typed = [];
  /** By the identity of the file: its editor's state, and every word that it has held. */
  #editors = new Map();

  constructor(browser, random) {
    this.browser = browser;
    this.random = random;
  }

  get session() {
    return this.tab.session;
  }

  get state() {
    return this.session.snapshot();
  }

  use(tab) {
    this.tab = tab;
    this.identities = new FileIdentities(tab.session);
  }

  word() {
    // One letter makes it new, so that no word is a part of two others.
    this.typed.push(`w${String.fromCodePoint(0x4e00 + this.typed.length)}z`);
    // Half of an emoji is the same as half of another.
    return this.typed.at(-1) + this.random.pick([" ", "\n", "😀 ", "😁 "]);
  }

  /** Gives each text on the way as a word is typed, some text is erased, or all of it is replaced. */
  *keystrokes(text) {
    const gaps = [0, ...[...text.matchAll(/\s/g)].map(({ index }) => index + 1)];
    const [from, to] = [this.random.pick(gaps), this.random.pick(gaps)].sort((a, b) => a - b);
    const kind = this.random.pick(["type", "type", "backspace", "paste over", "replace all"]);
    if (kind === "backspace") {
      const erased = [...text.slice(from, to)];
      while (erased.pop()) yield text.slice(0, from) + erased.join("") + text.slice(to);
    } else if (kind === "type") {
      let word = "";
      for (const letter of this.word()) {
        word += letter;
        yield text.slice(0, from) + word + text.slice(from);
      }
    } else {
      yield kind === "paste over" ? text.slice(0, from) + this.word() + text.slice(to) : this.word();
    }
  }

  /** A file's editor, brought up to date as the page does it. */
  editor(path) {
    const identity = this.identities.of(path);
    const text = this.state.files[path];
    const editor = this.#editors.get(identity) ?? { state: EditorState.create({ doc: text, extensions: history() }) };
    this.#editors.set(identity, editor);
    const before = editor.state.doc.toString();
    const { head, middle, tail } = difference(before, text);
    editor.state = editor.state.update({ changes: { from: head, to: before.length - tail, insert: middle } }).state;
    return editor;
  }

  editorUndo(path) {
    const editor = this.editor(path);
    undo({ state: editor.state, dispatch: ({ state }) => Object.assign(editor, { state }) });
    this.session.write({ [path]: editor.state.doc.toString() });
  }

  /** Does something that puts other text at some paths. Ctrl+Z in their editors must then do nothing. */
  withoutEditorUndo(action) {
    const before = this.state.files;
    for (const path of this.state.paths) this.editor(path);
    action();
    const { files, paths } = this.state;
    for (const path of paths.filter((path) => files[path] !== before[path])) this.editorUndo(path);
    expect(this.state.files).toBe(files);
  }

  change(changes) {
    this.session.changeFiles(changes, { kind: "do", label: String(this.typed.length) });
  }

  reverse(direction) {
    const reversal = planReversal(this.session, direction);
    if (!reversal) return;
    const before = wordsIn(this.state.files);
    const { history, position } = this.state;
    const last = history.slice(0, position).findLastIndex(({ change }) => change);
    this.session.changeFiles(reversal.changes, reversal.change);
    if (reversal.conflicts.length > 0) return;
    const known = wordsIn(this.session.filesAfter(last + 1));
    const typedSince = before.filter((word) => !known.includes(word));
    expect(wordsIn(this.state.files)).toEqual(expect.arrayContaining(typedSince));
  }

  async comeBack(leave) {
    const before = contentsOf(this.session);
    await leave();
    expect(contentsOf(this.session)).toEqual(before);
  }

  act() {
    const { session, random, browser, tab } = this;
    const { files, paths, history, otherHistories, consoleText } = this.state;
    const path = random.pick(paths);
    const free = random.pick(PATHS.filter((path) => !paths.includes(path)));
    const index = random.pick([...history.keys()]);
    const other = random.pick(otherHistories);
    const edit = () => {
      for (const text of this.keystrokes(files[path])) {
        this.editor(path);
        session.write({ [path]: text });
      }
    };
    const actions = [
      ...(path ? [edit, edit, edit, edit, edit, edit, () => this.editorUndo(path)] : []),
      path && (() => this.change({ [path]: null })),
      path && (() => this.change({ [path]: `{{ config(enabled=false) }}\n${files[path]}` })),
      free && (() => this.change({ [free]: "" })),
      path && free && (() => this.withoutEditorUndo(() => this.change({ [path]: null, [free]: files[path] }))),
      () => this.reverse("undo"),
      () => this.reverse(random.pick(["undo", "redo"])),
      () => {
        for (const text of this.keystrokes(consoleText)) session.setConsoleText(text);
      },
      () => void session.dbt(random.pick(["run ", "endless "]) + this.word()),
      () => void session.sql(this.word()),
      () => session.stop(),
      () => session.cancel(random.pick(history.filter(isQueued))?.request ?? 0),
      () => this.withoutEditorUndo(() => session.goTo(random.pick([index ?? 0, history.length]))),
      index !== undefined && (() => session.annotate(index, random.pick([this.word.bind(this), () => ""])())),
      index !== undefined && (() => this.withoutEditorUndo(() => session.removeStep(index))),
      index !== undefined && (() => session.retryStep(index)),
      other && (() => this.withoutEditorUndo(() => session.switchHistory(other.id))),
      other && (() => session.setForgotten(other.id, !other.forgotten)),
      () => new Promise(setImmediate),
      () => new Promise(setImmediate),
      () =>
        random.pick([
          () => this.comeBack(async () => this.use(await browser.reload(tab))),
          () => this.comeBack(() => this.crash()),
          () => this.comeBack(() => this.visitExample()),
          () => this.comeBack(() => this.openBackup()),
        ])(),
    ];
    return random.pick(actions.filter(Boolean))();
  }

  async crash() {
    await saved(this.tab);
    this.browser.crash(this.tab);
    this.use(await this.browser.openTab());
  }

  async visitExample() {
    const { id } = this.tab.library.snapshot();
    await this.tab.library.openExample();
    await this.tab.library.open(id);
  }

  openBackup() {
    return this.tab.library.create(
      parseScenario(formatBackup(this.session.scenario(), backupOf(this.session.workspaceData()))),
    );
  }

  /** The words that cannot be found by any click in the History tab. */
  lostWords() {
    const { session } = this;
    const found = [this.state.consoleText, [...readEarlierTexts(this.state.earlierTexts)].map(([, text]) => text)];
    const readHistory = () => {
      for (const [index, { step }] of this.state.history.entries()) {
        session.goTo(index + 1);
        found.push(this.state.files, step.note, step.dbt, step.sql);
      }
    };
    readHistory();
    for (const { id } of this.state.otherHistories) {
      session.switchHistory(id);
      readHistory();
    }
    const reached = new Set(wordsIn(found));
    return this.typed.filter((word) => !reached.has(word));
  }
}

/** Gives the words that are lost at the end. */
async function useAtRandom(seed, prepare = (_session) => {}) {
  const browser = new Browser(SENT);
  const user = new User(browser, randomFrom(seed));
  user.use(await browser.openTab());
  await user.tab.library.create(SENT);
  for (let turn = 0; turn < 120; turn++) {
    prepare(user.session);
    await user.act();
  }
  user.use(await browser.reload(user.tab));
  expect(user.typed.length).toBeGreaterThan(10);
  const lost = user.lostWords();
  await browser.close();
  return lost;
}

const SEEDS = Array.from({ length: 40 }, (_, index) => index + 1);

test.for(SEEDS)("no text that was ever typed is out of reach, with seed %i", async (seed) => {
  expect(await useAtRandom(seed)).toEqual([]);
});

const FAULTS = {
  "overwrites text without keeping it": { keepText() {} },
  "deletes a step without keeping its history": {
    removeStep(index) {
      this.edit(this.withoutStep(index));
    },
  },
};

test.for(Object.keys(FAULTS))("the same use loses text in a session that %s", async (fault) => {
  const lost = [];
  for (const seed of SEEDS.slice(0, 10)) {
    lost.push(...(await useAtRandom(seed, (session) => Object.assign(session, FAULTS[fault]))));
  }
  expect(lost).not.toEqual([]);
});
