import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { open } from "../../src/index.js";

export const ENTITIES = 5000;
const FOLDERS = 50;
const A_MEMORY = 20;

/** Each entity relates to two others. Nine in ten of those are in its folder, and hubs draw more. */
export async function fillBrain(dir: string): Promise<void> {
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, "acervo.yaml"), "embeddings:\n  provider: off\n");
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const size = ENTITIES / FOLDERS;
  const acervo = await open({ dir });
  for (let first = 0; first < ENTITIES; first += A_MEMORY) {
    const folder = Math.floor(first / size);
    const other = () =>
      Math.floor(random() < 0.9 ? (folder + random() ** 2) * size : random() * ENTITIES);
    const names = Array.from({ length: A_MEMORY }, (_, index) => `Service ${first + index}`);
    const relationships = [...names, ...names]
      .map((source) => ({ source, type: "CALLS", target: `Service ${other()}` }))
      .filter(({ source, target }) => source !== target);
    await acervo.memories.add({
      text: `What the services from ${first} on call.`,
      category: `team-${folder}`,
      entities: names.map((name) => ({ name })),
      relationships,
    });
  }
  await acervo.close();
}
