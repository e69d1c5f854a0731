import type { BrainInfo, Me } from "../src/index.js";
import { useBrains } from "./api.js";
import { createStore, useStore } from "./store.js";

/** Until a damaged workspace can say who is signed in, Settings must be there to show why. */
export const caller = createStore<Me>({ name: "", role: "admin" });

/** What to offer. The server checks every call again. */
function offersFor({ role, agent, brains, readOnly }: Me) {
  const hasAccount = !agent && !brains && !readOnly;
  return {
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

export type Right = BrainInfo["may"];

/** Each includes those before it. */
const rights: Right[] = ["read", "write", "review", "manage"];

export const may = (brain: BrainInfo, right: Right) =>
  rights.indexOf(brain.may) >= rights.indexOf(right);

/** Tells whether the caller has a right in a brain, given its name. */
export function useMayIn(right: Right): (name: string | undefined) => boolean {
  const { isAdmin } = useMe();
  const brains = useBrains().data?.items;
  return (name) => {
    const brain = brains?.find((each) => each.name === name);
    return brain ? may(brain, right) : isAdmin;
  };
}

export const useMay = (name: string | undefined, right: Right) => useMayIn(right)(name);

/** The names of the brains in which the caller has a right. */
export const useBrainsWith = (right: Right) =>
  (useBrains().data?.items ?? []).filter((brain) => may(brain, right)).map(({ name }) => name);

/** The brain to offer first: the one `wanted`, or `default`, or any in which the right is held. */
export function useFirstBrain(right: Right, wanted = "default"): string | undefined {
  const names = useBrainsWith(right);
  if (!useBrains().data) return wanted;
  return [wanted, "default"].find((name) => names.includes(name)) ?? names[0];
}
