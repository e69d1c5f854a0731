import type { ItemType, Status } from "../records/item.js";
import type { ListInput } from "../records/list.js";
import type {
  ActionInput,
  FactInput,
  MemoryChanges,
  MemoryInput,
} from "../records/record-input.js";
import type { ReviewInput } from "../records/review.js";
import type { SearchInput } from "../search/search-input.js";
import type { Session } from "../workspace/session.js";
import { searchApi } from "./search.js";

export interface Reason {
  reason?: string | undefined;
}

export interface Answers extends Reason {
  accept?: string[] | undefined;
  reject?: string[] | undefined;
  /** The `version` of each item that was read, by its ref. One that has changed since fails. */
  seen?: Record<string, string> | undefined;
}

export interface Destination {
  brain?: string | undefined;
  category?: string | undefined;
}

export function recordsApi(session: Session) {
  const reading = (type: ItemType) => ({
    /** Newest first, in any status. */
    list: async (input: ListInput = {}) =>
      (await import("../records/list.js")).listItems(session, { ...input, type }),
    show: async (ref: string) =>
      (await import("../records/show.js")).showItem(session, { ref, types: [type] }),
  });
  const step =
    (type: ItemType, status: Status) =>
    async (ref: string, options: Reason = {}) =>
      (await import("../records/decide.js")).decide(session, {
        ...options,
        ref,
        status,
        types: [type],
      });
  const pin = (pinned: boolean) => async (ref: string) =>
    (await import("../records/edit-memory.js")).pinMemory(session, { ref, pinned });
  const remove =
    (types?: ItemType[]) =>
    async (ref: string, options: Reason = {}) =>
      (await import("../records/remove.js")).removeItem(session, { ...options, ref, types });
  const answer = (types?: ItemType[]) => async (answers: Answers) =>
    (await import("../records/decide.js")).decideMany(session, { ...answers, types });

  return {
    memories: {
      /** Confirmed from a person and proposed from an agent. A repeat returns the earlier record. */
      add: async (input: MemoryInput) =>
        (await import("../records/add-claim.js")).addMemory(session, input),
      ...reading("memory"),
      search: (input: SearchInput = {}) =>
        searchApi(session).search({ ...input, types: ["memory"] }),
      edit: async (ref: string, changes: MemoryChanges) =>
        (await import("../records/edit-memory.js")).editMemory(session, { ...changes, ref }),
      /** Also keeps a confirmed memory whose evidence changed, and brings back a stale one. */
      confirm: step("memory", "confirmed"),
      reject: step("memory", "rejected"),
      stale: step("memory", "stale"),
      pin: pin(true),
      unpin: pin(false),
      /** Deletes it for good. From an agent, this is a proposal. */
      remove: remove(["memory"]),
    },
    facts: {
      /** What it supersedes stays in force until it is accepted. */
      add: async (input: FactInput) =>
        (await import("../records/add-claim.js")).addFact(session, input),
      ...reading("fact"),
      accept: step("fact", "accepted"),
      reject: step("fact", "rejected"),
      reverse: step("fact", "reversed"),
    },
    actions: {
      propose: async (input: ActionInput) =>
        (await import("../records/propose-action.js")).proposeAction(session, input),
      ...reading("action"),
      /** Makes one task, whose ref is in `task`. Acervo never carries an action out. */
      approve: step("action", "approved"),
      reject: step("action", "rejected"),
    },
    tasks: { ...reading("task"), done: step("task", "done"), dismiss: step("task", "dismissed") },
    proposals: {
      ...reading("proposal"),
      apply: answer(["proposal"]),
      /** Takes back an applied proposal of `consolidate`, unless later changes have overtaken it. */
      undo: async (ref: string, options: Reason = {}) =>
        (await import("../graph/consolidate/carry-out.js")).undoProposal(session, {
          ...options,
          ref,
        }),
    },
    review: {
      /** All that waits for a person, with its evidence opened. */
      list: async (input: ReviewInput = {}) =>
        (await import("../records/review.js")).listReview(session, input),
      /** On a record whose evidence changed, accepting keeps it and rejecting withdraws it. */
      decide: answer(),
    },
    /** Opens any ref: a record, a source, a message or lines of a file. */
    show: async (ref: string) => (await import("../records/show.js")).showRef(session, { ref }),
    links: async (ref: string) => (await import("../records/links.js")).linksOf(session, { ref }),
    /** Where a wikilink, or a link to a markdown file, in the text of `ref` leads. */
    follow: async (ref: string, link: string) =>
      (await import("../records/links.js")).followLink(session, { ref, link }),
    /** Deletes a memory, fact, note or conversation for good. From an agent, this is a proposal. */
    forget: remove(),
    move: async (ref: string, to: Destination) =>
      (await import("../records/move.js")).moveItem(session, { ...to, ref }),
  };
}
