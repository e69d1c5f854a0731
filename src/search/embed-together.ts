import type { Workspace } from "../core/workspace/workspace.js";

interface Round {
  ids: Set<number>;
  done: Promise<void>;
}

const rounds = new WeakMap<Workspace, { running?: Round; next?: Round }>();

/**
 * Resolves once `embed` has had these passages. Searches that come at once share one round of it:
 * on their own, each would embed the same passages and queue twice for the write lock.
 */
export function embedTogether(
  workspace: Workspace,
  ids: number[],
  embed: (ids: number[]) => Promise<void>,
): Promise<void> {
  if (ids.length === 0) return Promise.resolve();
  const state = rounds.get(workspace.background) ?? {};
  rounds.set(workspace.background, state);
  const { running } = state;
  if (running && ids.every((id) => running.ids.has(id))) return running.done;
  if (!state.next) {
    const round: Round = {
      ids: new Set(),
      done: Promise.allSettled([running?.done]).then(() => {
        state.running = round;
        delete state.next;
        return embed([...round.ids]).finally(() => delete state.running);
      }),
    };
    state.next = round;
  }
  for (const id of ids) state.next.ids.add(id);
  return state.next.done;
}
