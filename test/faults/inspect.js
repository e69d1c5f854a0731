import assert from "node:assert/strict";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

const LISTS = ["memories", "facts", "actions", "tasks", "proposals", "notes", "conversations"];

async function answersOf(acervo) {
  const answers = { brains: await acervo.brains.list() };
  for (const list of LISTS) {
    const { items, total } = await acervo[list].list({ limit: 1000 });
    assert.equal(items.length, total);
    answers[list] = items.sort((a, b) => a.path.localeCompare(b.path));
  }
  for (const query of ["memory edited", "old new", "page", "moves", "apple", "fridays"]) {
    const { hits } = await acervo.search({ query, mode: "keyword", limit: 100 });
    if (hits.length < 100) answers[query] = hits.map(({ ref }) => ref).sort();
  }
  return { ...answers, entities: await acervo.entities.list() };
}

function checkAcknowledged({ notes }, byRef, lines) {
  const allowed = new Map();
  for (const { attempt, made, note } of lines) {
    if (note) assert.equal(notes.filter(({ text }) => text.trim() === note).length, 1, note);
    const { ref, fields = {} } = made ?? attempt ?? {};
    for (const [field, value] of Object.entries(fields)) {
      const key = `${ref} ${field}`;
      // A change that was cut off may have been made or not.
      if (made) allowed.set(key, [value]);
      else allowed.get(key)?.push(value);
    }
  }
  for (const [key, values] of allowed) {
    const [ref, field] = key.split(" ");
    const found = byRef.get(ref)?.[field];
    assert.ok(values.includes(found), `${key} is ${found}, not ${values.join(" or ")}`);
  }
}

function checkWhole({ memories, facts, actions, tasks, proposals, notes }, byRef) {
  for (const fact of facts.filter(({ text }) => text.startsWith("Old"))) {
    const next = facts.find(
      (other) => other.supersedes === fact.ref && other.status === "accepted",
    );
    const expected = next ? ["superseded", next.ref] : ["accepted", undefined];
    assert.deepEqual([fact.status, fact.supersededBy], expected, fact.ref);
  }
  for (const { ref, status, task } of actions) {
    const made = tasks.filter(({ action }) => action === ref).map((item) => item.ref);
    assert.deepEqual(made, status === "approved" ? [task] : [], ref);
  }
  for (const { action } of tasks) assert.ok(byRef.has(action));
  for (const { ref, kind, status, brain } of proposals) {
    if (kind !== "split_folder" && kind !== "merge_duplicates") continue;
    const own = memories.filter((memory) => memory.brain === brain);
    const changed = own.filter((item) =>
      kind === "split_folder" ? item.category !== "shed" : item.status === "superseded",
    );
    const whenApplied = kind === "split_folder" ? 2 : 1;
    assert.equal(changed.length, status === "applied" ? whenApplied : 0, `${ref} is ${status}`);
  }
  for (const { title, text } of notes) {
    if (title.startsWith("page-")) assert.equal(text.trim(), `The whole of ${title}`);
    if (!title.startsWith("link-")) continue;
    const moved = notes.find((note) => note.title === title.replace("link-", "moved-"));
    assert.equal(text.trim(), `See [it](${moved.path.replace("brains/default/notes/", "")}).`);
  }
}

/** Throws unless all that was acknowledged is there, whole, and the index equals a rebuild. */
export async function inspect(open, dir, lines) {
  const read = async () => {
    const acervo = await open({ dir, databaseUrl: "", watch: false });
    try {
      const answers = await answersOf(acervo);
      const health = await acervo.doctor();
      assert.ok(health.ok, JSON.stringify(health));
      return answers;
    } finally {
      await acervo.close();
    }
  };
  const answers = await read();
  const items = LISTS.flatMap((list) => answers[list]);
  const byRef = new Map(items.map((item) => [item.ref, item]));
  const files = readdirSync(join(dir, "brains"), { recursive: true });
  assert.equal(files.filter((file) => file.endsWith(".md")).length, byRef.size, "a file for each");
  assert.ok(!existsSync(join(dir, ".journal/plan.json")), "a plan is left unfinished");
  checkAcknowledged(answers, byRef, lines);
  checkWhole(answers, byRef);
  rmSync(join(dir, ".index"), { recursive: true });
  assert.deepEqual(answers, await read());
}
