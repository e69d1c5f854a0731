import { execFileSync, spawnSync } from "node:child_process";
import { describe, expect, it, onTestFinished } from "vitest";
import { openWorkspace, tempFolder } from "../support/workspace.js";

const sdk = new URL("../../dist/index.js", import.meta.url).href;
const canMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "x", "/mnt"]).status === 0;
/** In a user namespace of its own, root is bound by permissions like anyone else. */
const asUser = process.getuid?.() === 0 ? ["unshare", "--map-user=1000"] : ["env"];
const canBeUser = spawnSync(asUser[0], [...asUser.slice(1), "true"]).status === 0;

/** Runs `body` in a process started by `launcher`, and returns what it returns. */
function run([command, ...args], dir, body) {
  const script = `
    import fs from "node:fs";
    import { execFileSync } from "node:child_process";
    import { open } from ${JSON.stringify(sdk)};
    const dir = ${JSON.stringify(dir)};
    const mount = (...args) => execFileSync("mount", [...args, dir]);
    const outcome = (call) =>
      call.then(() => "done", ({ code, message, hint }) => [code, message, hint].join(" | "));
    const texts = async (acervo) =>
      (await acervo.memories.list()).items.map(({ text }) => text).sort();
    console.log(JSON.stringify(await (async () => { ${body} })()));
    process.exit();`;
  const node = [process.execPath, "--input-type=module", "-e", script];
  const env = { ...process.env, ACERVO_EMBEDDINGS: "off", ACERVO_DATABASE_URL: "" };
  return JSON.parse(execFileSync(command, [...args, ...node], { env, encoding: "utf8" }));
}

describe.skipIf(!canMount)("a full disk", () => {
  it("is named, leaves each change whole or unmade, and is forgotten once there is room", () => {
    const results = run(
      ["unshare", "-rm"],
      tempFolder(),
      `mount("-t", "tmpfs", "-o", "size=16m", "tmpfs");
       const results = [];
       for (const pages of [0, 1, 2, 3, 5, 12, 400]) {
         const acervo = await open({ dir });
         const { ref } = await acervo.actions.propose({ kind: "deploy", reason: "At " + pages });
         const { bavail, bsize } = fs.statfsSync(dir);
         fs.writeFileSync(dir + "/filler", Buffer.alloc((bavail - pages) * bsize));
         const said = await outcome(acervo.actions.approve(ref));
         fs.rmSync(dir + "/filler");
         const { status } = await acervo.show(ref);
         const tasks = (await acervo.tasks.list()).items.filter(({ action }) => action === ref);
         results.push({ said, status, tasks: tasks.length, sound: (await acervo.doctor()).ok });
         await acervo.close();
       }
       return results;`,
    );
    expect([results[0].status, results.at(-1).said]).toEqual(["proposed", "done"]);
    for (const { said, status, tasks, sound } of results) {
      if (said !== "done") expect(said).toMatch(/^configuration .*disk is full/);
      const isStored = said === "done" || said.includes("change is stored");
      expect([status, tasks, sound], said).toEqual(
        isStored ? ["approved", 1, true] : ["proposed", 0, true],
      );
    }
  });

  it("is named when a workspace is opened on it", () => {
    const [said, after] = run(
      ["unshare", "-rm"],
      tempFolder(),
      `mount("-t", "tmpfs", "-o", "size=4m", "tmpfs");
       const first = await open({ dir });
       await first.memories.add({ text: "Before." });
       await first.close();
       const { bavail, bsize } = fs.statfsSync(dir);
       fs.writeFileSync(dir + "/filler", Buffer.alloc(bavail * bsize));
       const acervo = await open({ dir });
       const said = await outcome(acervo.memories.add({ text: "During." }));
       fs.rmSync(dir + "/filler");
       await acervo.memories.add({ text: "After." });
       return [said, await texts(acervo)];`,
    );
    expect(said).toMatch(/^configuration .*(disk is full|free space)/);
    expect(after).toEqual(["After.", "Before."]);
  });
});

describe.skipIf(!canBeUser)("a read-only folder", () => {
  it.each([".", "brains", ".journal", ".index"])("is named, if it is %s", async (folder) => {
    const acervo = await openWorkspace();
    const { dir } = acervo;
    await acervo.memories.add({ text: "Before." });
    await acervo.close();
    const chmod = (mode) => execFileSync("chmod", ["-R", mode, folder], { cwd: dir });
    chmod("a-w");
    onTestFinished(() => chmod("u+w"));
    const said = run(
      asUser,
      dir,
      `return outcome(open({ dir }).then((acervo) => acervo.memories.add({ text: "During." })));`,
    );
    expect(said).toMatch(/^configuration .*(Permission was denied|may write to its folder)/);
    chmod("u+w");
    const again = await openWorkspace({ dir });
    await again.memories.add({ text: "After." });
    expect((await again.memories.list()).items.map(({ text }) => text)).toEqual([
      "After.",
      "Before.",
    ]);
  });
});
