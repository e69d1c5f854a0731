import { call } from "../row.js";
import { list, move, remove, show, step } from "./items.js";

const actions = () => import("../../content/records/propose-action.js");
const claims = () => import("../../content/records/add-claim.js");
const consolidate = () => import("../../content/graph/consolidate/consolidate.js");
const decisions = () => import("../../content/records/decide.js");
const edits = () => import("../../content/records/edit-memory.js");
const listing = () => import("../../content/records/list.js");
const links = () => import("../../content/records/links.js");
const moving = () => import("../../content/records/move.js");
const relating = () => import("../../search/relate-at-once.js");
const removing = () => import("../../content/records/remove.js");
const review = () => import("../../admin/review.js");
const search = () => import("../../search/search.js");
const showing = () => import("../../content/records/show.js");
const titles = () => import("../../content/records/titles.js");
const tidying = () => import("../../content/graph/consolidate/carry-out.js");
const undoing = () => import("../../content/records/undo.js");

/** Text that is a search hit repeats that record, which may be of either type. */
const CLAIM = { place: "write", gives: ["memory", "fact"] } as const;
const MEMORY = { place: "ref", gives: ["memory"] } as const;
const ANY_TYPE = { place: "ref", fixed: { types: undefined } } as const;

export const recordCalls = {
  memories: {
    /** Stores a memory. An agent's waits for a person, unless the brain trusts it. */
    add: call("POST /api/memories", claims, "addMemory", CLAIM),
    /** Stores all of these or none, and gives their records in the same order. */
    addMany: call("POST /api/memories/many items", claims, "addMemories", CLAIM),
    list: list("memories", "memory"),
    show: show("memories", "memory"),
    search: call("POST /api/memories/search", search, "search", {
      place: "search",
      fixed: { types: ["memory"] },
    }),
    edit: call("PATCH /api/memories/{ref}", edits, "editMemory", MEMORY),
    confirm: step("memories/{ref}/confirm", "memory", "confirmed"),
    reject: step("memories/{ref}/reject", "memory", "rejected"),
    stale: step("memories/{ref}/stale", "memory", "stale"),
    /** Puts it in every context. */
    pin: call("POST /api/memories/{ref}/pin", edits, "pinMemory", {
      ...MEMORY,
      fixed: { pinned: true },
    }),
    unpin: call("POST /api/memories/{ref}/unpin", edits, "pinMemory", {
      ...MEMORY,
      fixed: { pinned: false },
    }),
    move: move("memories", "memory"),
    /** Deletes it for good. From an agent, this is a proposal. */
    remove: remove("memories", "memory"),
  },
  facts: {
    add: call("POST /api/facts", claims, "addFact", CLAIM),
    addMany: call("POST /api/facts/many items", claims, "addFacts", CLAIM),
    list: call("GET /api/facts", listing, "listFacts", { place: "list", gives: ["fact"] }),
    show: show("facts", "fact"),
    accept: step("facts/{ref}/accept", "fact", "accepted"),
    reject: step("facts/{ref}/reject", "fact", "rejected"),
    reverse: step("facts/{ref}/reverse", "fact", "reversed"),
    move: move("facts", "fact"),
  },
  actions: {
    /** Acervo never carries one out. Approving it makes a task. */
    propose: call("POST /api/actions", actions, "proposeAction", {
      place: "write",
      gives: ["action"],
    }),
    list: list("actions", "action"),
    show: show("actions", "action"),
    approve: step("actions/{ref}/approve", "action", "approved"),
    reject: step("actions/{ref}/reject", "action", "rejected"),
  },
  tasks: {
    list: list("tasks", "task"),
    show: show("tasks", "task"),
    done: step("tasks/{ref}/done", "task", "done"),
    dismiss: step("tasks/{ref}/dismiss", "task", "dismissed"),
  },
  proposals: {
    list: list("proposals", "proposal"),
    show: show("proposals", "proposal"),
    apply: call("POST /api/proposals/apply", decisions, "decideMany", {
      place: "decision",
      fixed: { types: ["proposal"], replacing: undefined, keeping: undefined },
    }),
    undo: call("POST /api/proposals/{ref}/undo", tidying, "undoProposal", { place: "ref" }),
  },
  review: {
    /** What waits for a person, oldest first. */
    list: call("GET /api/review", review, "listReview", { place: "list" }),
    /** Each decision stands alone, and those that were refused are in `failed`. */
    decide: call("POST /api/review/decide", decisions, "decideMany", {
      place: "decision",
      fixed: { types: undefined },
    }),
    /** Takes back the last decision on an item, and what it did to others. */
    undo: call("POST /api/review/{ref}/undo", undoing, "undoDecision", { place: "ref" }),
    /** Mends an unsettled item's file. `keep` chooses among its `fault.readings`, from 1. */
    mend: call("POST /api/review/{ref}/mend", decisions, "mendItem", { place: "ref" }),
  },
  /** Opens whatever a ref names. */
  show: call("GET /api/refs/{ref}", showing, "showRef", { place: "ref" }),
  links: call("GET /api/refs/{ref}/links", links, "linksOf", { place: "ref" }),
  /** The earlier records on the point of a memory, fact or lesson. It may wait for one embedding. */
  related: call("GET /api/refs/{ref}/related", relating, "listRelated", { place: "ref" }),
  follow: call("GET /api/refs/{ref}/follow link", links, "followLink", { place: "ref" }),
  /** The titles of those of these refs that are in this workspace. */
  titles: call("POST /api/titles refs", titles, "titlesOf"),
  /** Deletes it for good. From an agent, this is a proposal. */
  forget: call("DELETE /api/refs/{ref}", removing, "removeItem", ANY_TYPE),
  move: call("POST /api/refs/{ref}/move", moving, "moveItem", ANY_TYPE),
  /** Writes proposals for tidying up, and withdraws overtaken ones. It changes no record, and calls no model. */
  consolidate: call("POST /api/consolidate", consolidate, "consolidate", {
    heavy: "ifLarge",
    place: "brain",
  }),
};
