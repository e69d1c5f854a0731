import type { Build } from "../speed/builds.js";
import { figure } from "../speed/tables.js";
import { timed } from "../speed/timing.js";
import { medianMs, newWorkspace, run, sentence, start, writeMemories } from "./stores.js";

/** Milliseconds at two sizes, and their ratio. */
async function atSizes(sizes: [number, number], measure: (size: number) => Promise<number>) {
  const [small, large] = [await measure(sizes[0]), await measure(sizes[1])];
  return `${figure(small)} → ${figure(large)} (${figure(large / small)}×)`;
}

export const append = (build: Build, databaseUrl = "") =>
  atSizes([200, 20_000], async (size) => {
    const url = databaseUrl && `${databaseUrl}?schema=costs_${Date.now()}`;
    const acervo = await build.open({ dir: newWorkspace(build), databaseUrl: url });
    const said = (n: number) => ({
      speaker: n % 2 ? "assistant" : "user",
      text: `${sentence(n)} ${sentence(n + 1)}`,
    });
    await acervo.conversations.add({
      id: "c",
      messages: Array.from({ length: size }, (_, n) => said(n)),
    });
    const ms = await medianMs(21, (n) =>
      acervo.conversations.add({ id: "c", messages: [said(size + n)] }),
    );
    await acervo.close();
    return ms;
  });

export const status = (build: Build) =>
  atSizes([100, 1000], async (size) => {
    const dir = newWorkspace(build);
    for (let n = 0; n < size; n++) writeMemories(dir, `b${n}`, 1);
    run(build, dir, "status");
    return medianMs(3, () => run(build, dir, "status"));
  });

export const review = (build: Build) =>
  atSizes([500, 5000], async (size) => {
    const dir = newWorkspace(build);
    writeMemories(dir, "default", size, "proposed");
    run(build, dir, "status");
    return medianMs(build.name === "beside" ? 1 : 3, () =>
      run(build, dir, "review", "--list", "--limit", "50"),
    );
  });

export async function acceptAll(build: Build): Promise<string> {
  const dir = newWorkspace(build);
  writeMemories(dir, "default", 500, "proposed");
  run(build, dir, "status");
  return figure(await timed(() => run(build, dir, "review", "--accept-all")));
}

/** The indexed workspace of 20,000 memories that `firstIndex` leaves. */
export const largeWorkspace = new Map<Build, string>();

export const firstIndex = (build: Build) =>
  atSizes([2000, 20_000], (size) => {
    const dir = newWorkspace(build);
    writeMemories(dir, "default", size);
    largeWorkspace.set(build, dir);
    return timed(() => run(build, dir, "search", "walrus"));
  });

/** A write and a prompt hook, by themselves and then a second into a rebuild. */
export async function duringRebuild(build: Build): Promise<string> {
  const dir = largeWorkspace.get(build) ?? "";
  const event = {
    hook_event_name: "UserPromptSubmit",
    session_id: "s",
    cwd: dir,
    prompt: "Which kiln does site 7 need?",
  };
  const both = async (text: string) => {
    const [write, hook] = [
      start(build, dir, ["remember", text]),
      start(build, dir, ["hook", "--agent", "coder"]),
    ];
    hook.stdin.end(JSON.stringify(event));
    const times = await Promise.all([write, hook].map(({ ended }) => timed(() => ended)));
    if (write.exitCode !== 0) throw new Error("The write failed.");
    return times.map(figure).join(" / ");
  };
  await both("The first write warms the caches");
  const usual = await both("A write at a quiet time");
  const rebuild = start(build, dir, ["sync", "--rebuild"]);
  await new Promise((resolve) => setTimeout(resolve, 1500));
  const during = await both("A write during a rebuild");
  rebuild.kill();
  await rebuild.ended;
  return `${usual} → ${during}`;
}
