import { limits } from "../../src/limits.js";
import { api, useApi } from "../api.js";
import { useFormat, useWords } from "../i18n/index.js";

let batch: { refs: Set<string>; titles: Promise<Map<string, string>> } | undefined;

/** The refs that one render asks for go in one request. */
async function titleOf(ref: string): Promise<string | null> {
  if (!batch || batch.refs.size >= limits.listLength) {
    const refs = new Set<string>();
    const titles = new Promise((resolve) => setTimeout(resolve)).then(async () => {
      if (batch?.refs === refs) batch = undefined;
      const { items } = await api.titles([...refs]);
      return new Map(items.map(({ ref, title }) => [ref, title]));
    });
    batch = { refs, titles };
  }
  batch.refs.add(ref);
  return (await batch.titles).get(ref) ?? null;
}

/** Null if the ref names nothing in this workspace, and undefined until that is known. */
export const useStoredTitle = (ref: string) =>
  useApi(["titles", ref], () => titleOf(ref), { enabled: STORED.test(ref) }).data;

const STORED = /^(memory|fact|lesson|run|step|action|task|proposal|note|article|conversation|msg):/;

/** What to call a ref: its title, a file's name, or else its type. */
export function Title({ of }: { of: string }) {
  const words = useWords();
  const format = useFormat();
  const title = useStoredTitle(of);
  const [, type = "", rest = ""] = /^(\w+):(?!\/\/)(.*)/s.exec(of) ?? [];
  if (type === "file") return format.fileName(rest).replace(/#L?/, ":");
  if (type === "person" || type === "project") return rest;
  const types: Record<string, string> = { ...words.type, msg: words.type.message };
  return title ?? (STORED.test(of) ? types[type] : of);
}
