import type { ItemType } from "../records/item.js";
import type { FactListInput } from "../records/list-facts.js";
import type {
  ActionInput,
  FactInput,
  MemoryChanges,
  MemoryInput,
} from "../records/record-input.js";
import type { ReviewInput } from "../records/review.js";
import type { SearchInput } from "../search/search-input.js";
import type { Session } from "../workspace/session.js";
import { type Destination, itemCalls, type Reason, type Seen } from "./item-calls.js";
import { searchApi } from "./search.js";

export interface Answers extends Reason, Seen {
  accept?: string[] | undefined;
  reject?: string[] | undefined;
}

export function recordsApi(session: Session) {
  const memory = itemCalls(session, "memory");
  const fact = itemCalls(session, "fact");
  const action = itemCalls(session, "action");
  const task = itemCalls(session, "task");
  const pin = (pinned: boolean) => async (ref: string) =>
    (await import("../records/edit-memory.js")).pinMemory(session, { ref, pinned });
  const answer = (types?: ItemType[]) => async (answers: Answers) =>
    (await import("../records/decide.js")).decideMany(session, { ...answers, types });

  return {
    memories: {
      /** Confirmed from a person and proposed from an agent. A repeat returns the earlier record. */
      add: async (input: MemoryInput) =>
        (await import("../records/add-claim.js")).addMemory(session, input),
      ...memory.reading,
      search: (input: SearchInput = {}) =>
        searchApi(session).search({ ...input, types: ["memory"] }),
      edit: async (ref: string, changes: MemoryChanges) =>
        (await import("../records/edit-memory.js")).editMemory(session, { ...changes, ref }),
      /** Also keeps a confirmed memory whose evidence changed, and brings back a stale one. */
      confirm: memory.stepTo("confirmed"),
      reject: memory.stepTo("rejected"),
      stale: memory.stepTo("stale"),
      pin: pin(true),
      unpin: pin(false),
      /** Moves it to another brain or category. Its ref stays the same. */
      move: memory.move,
      /** Deletes it for good. From an agent, this is a proposal. */
      remove: memory.remove,
    },
    facts: {
      /** What it supersedes stays in force until it is accepted. */
      add: async (input: FactInput) =>
        (await import("../records/add-claim.js")).addFact(session, input),
      /** Newest first, in any status. `type` and `kind` are one filter. */
      list: async (input: FactListInput = {}) =>
        (await import("../records/list-facts.js")).listFacts(session, input),
      show: fact.reading.show,
      accept: fact.stepTo("accepted"),
      reject: fact.stepTo("rejected"),
      reverse: fact.stepTo("reversed"),
      /** Moves it to another brain or category. Its ref stays the same. */
      move: fact.move,
    },
    actions: {
      propose: async (input: ActionInput) =>
        (await import("../records/propose-action.js")).proposeAction(session, input),
      ...action.reading,
      /** Makes one task, whose ref is in `task`. Acervo never carries an action out. */
      approve: action.stepTo("approved"),
      reject: action.stepTo("rejected"),
    },
    tasks: { ...task.reading, done: task.stepTo("done"), dismiss: task.stepTo("dismissed") },
    proposals: {
      ...itemCalls(session, "proposal").reading,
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
      /** Mends an unsettled item's file. `keep` chooses among its `fault.readings`, from 1. */
      mend: async (ref: string, options: Seen & { keep?: number | undefined } = {}) =>
        (await import("../records/decide.js")).mendItem(session, { ...options, ref }),
    },
    /** Opens any ref: a record, a source, a message or lines of a file. */
    show: async (ref: string) => (await import("../records/show.js")).showRef(session, { ref }),
    links: async (ref: string) => (await import("../records/links.js")).linksOf(session, { ref }),
    /** Where a wikilink, or a link to a markdown file, in the text of `ref` leads. */
    follow: async (ref: string, link: string) =>
      (await import("../records/links.js")).followLink(session, { ref, link }),
    /** Deletes a memory, fact, note or conversation for good. From an agent, this is a proposal. */
    forget: async (ref: string, options: Reason = {}) =>
      (await import("../records/remove.js")).removeItem(session, {
        ...options,
        ref,
        types: undefined,
      }),
    /** Moves a record or source to another brain or category. Its ref stays the same. */
    move: async (ref: string, to: Destination) =>
      (await import("../records/move.js")).moveItem(session, { ...to, ref, types: undefined }),
  };
}
