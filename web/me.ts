import type { BrainInfo, Me } from "../src/index.js";
import { useBrains } from "./api.js";
import { createStore, useStore } from "./store.js";

/** Until a damaged workspace can say who is signed in, Settings must be there to show why. */
export const caller = createStore<Me>({ name: "", role: "admin" });

/** What to offer. The server checks every call again. */
function offersFor({ role, agent, brains, readOnly }: Me) {
  const hasAccount = !agent && !brains && !readOnly;
  return {
    hasEveryBrain: !brains,
    /** Signed in with no token's limits. */
    hasAccount,
    isAdmin: hasAccount && role !== "member",
    isOwner: hasAccount && role === "owner",
  };
}

export type Standing = keyof ReturnType<typeof offersFor>;

export function useMe() {
  const me = useStore(caller);
  return { ...me, ...offersFor(me) };
}

/** Each includes those before it. */
const rights: BrainInfo["may"][] = ["read", "write", "review", "manage"];

export const may = (brain: BrainInfo, right: BrainInfo["may"]) =>
  rights.indexOf(brain.may) >= rights.indexOf(right);

export function useMay(name: string | undefined, right: BrainInfo["may"]): boolean {
  const { isAdmin } = useMe();
  const brain = useBrains().data?.items.find((each) => each.name === name);
  return brain ? may(brain, right) : isAdmin;
}
