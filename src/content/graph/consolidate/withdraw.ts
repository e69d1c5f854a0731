import { isDeepStrictEqual } from "node:util";
import { mayReview } from "../../../core/access/brain-rights.js";
import type { ScopedStore } from "../../../core/access/scoped-store.js";
import type { Session } from "../../../core/access/session.js";
import { readItems } from "../../../core/items/lookup.js";
import { isOvertaken } from "./carry-out.js";
import { type Plan, planOf, type Suggestion } from "./plan.js";
import { proposalsIn } from "./write-proposals.js";

/**
 * Deletes the waiting proposals that have been overtaken. Nobody decided them, so they leave no
 * trace that would rule out a fresh one. Those that were `found` again need no check.
 */
export async function withdrawOvertaken(
  session: Session,
  brain: string,
  kinds: Plan["kind"][],
  found: Suggestion[],
): Promise<{ withdrawn: number; waiting: number }> {
  const waitingIn = async (store: ScopedStore) =>
    readItems(
      (await proposalsIn(store, brain)).where("status", "=", "proposed").where("kind", "in", kinds),
    );
  const waiting = (await waitingIn(session.store)).length;
  if (waiting === 0 || !(await mayReview(session, brain))) return { withdrawn: 0, waiting };
  const foundAgain = new Map(found.map(({ title, plan }) => [title, plan]));
  return session.store.write(async ({ store, save }) => {
    const earlier = await waitingIn(store);
    const paths: string[] = [];
    for (const proposal of earlier) {
      if (isDeepStrictEqual(planOf(proposal), foundAgain.get(proposal.title))) continue;
      if (await isOvertaken(session, proposal)) paths.push(proposal.path);
    }
    if (paths.length > 0) await save(paths.map((path) => ({ kind: "remove", path })));
    return { withdrawn: paths.length, waiting: earlier.length - paths.length };
  });
}
