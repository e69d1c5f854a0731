import { basename } from "node:path";
import { storedRoots } from "../../core/access/history-scope.js";
import { DEFAULT_BRAIN, indexedBrains, named } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { isWithin } from "../../core/workspace/paths.js";
import {
  changeLinks,
  linksFor,
  type ProjectLinks,
  projectNamed,
  projectOf,
} from "../../core/workspace/project.js";
import { type Checkout, shareCommit, shareRemote } from "../../core/workspace/repositories.js";
import { AcervoError } from "../../errors.js";
import { PROJECTS_ROOT } from "../../storage/layout.js";
import { digest } from "../../text/digest.js";

// A repository that is only in part like an earlier one gets nothing of it, and the person is asked.
// The question is about this device's folders, so it is worked out on each read and is in no brain.

const PREFIX = "proposal:project-";

export const asksOfProject = (ref: string) => ref.startsWith(PREFIX);

const refOf = (own: string, other: string) => PREFIX + digest(`${own}\0${other}`).slice(0, 10);

/** Zero if they have nothing in common. */
function likeness(own: Checkout, other: Checkout): number {
  const signs = [shareRemote(own, other), own.path === other.path, shareCommit(own, other)];
  if (!signs.includes(true)) return 0;
  const bits = [...signs, basename(own.path) === basename(other.path)];
  return Number.parseInt(bits.map(Number).join(""), 2);
}

function question(own: Checkout, other: Checkout, links: ProjectLinks): StoredItem {
  const shared = [
    shareCommit(own, other) && "first commit",
    shareRemote(own, other) && "remote",
    own.path === other.path && "folder",
  ].filter(Boolean);
  const describe = ({ path, origin = "no origin" }: Checkout) => `${path} (${origin})`;
  const at = own.at ?? new Date(0).toISOString();
  return {
    type: "proposal",
    kind: "same_project",
    ref: refOf(own.root, other.root),
    brain: links.get(other.root)?.[0] ?? DEFAULT_BRAIN,
    title: `Is ${basename(own.path)} the same project as ${other.path}?`,
    text: `${describe(own)} has the same ${shared.join(" and ")} as ${describe(other)}. A yes gives both the same brains, lessons and history. A no keeps them apart.`,
    payload: { folder: own.path, like: other.path },
    status: "proposed",
    author: "agent:acervo",
    path: `${PROJECTS_ROOT}/repositories.jsonl`,
    category: "",
    tags: [],
    links: [],
    evidence: [],
    decisions: [],
    at,
    created: at,
    updated: at,
  };
}

/** One for each project, about the earlier one that is most like it and has something to give. */
async function questions(session: Session) {
  if (session.agent !== undefined || !session.mayUseDevice) return [];
  const links = await linksFor(session);
  const { repositories } = links;
  const stored = await storedRoots(session);
  // The folder that the person stands in may be new, and so may those of what an earlier release stored.
  await projectOf(session);
  for (const root of stored.filter((one) => repositories.original(one) === undefined))
    repositories.rootOf(root);
  const roots = new Set(repositories.checkouts.map(({ root }) => root));
  const projects = [...roots].flatMap((root) => repositories.original(root) ?? []);
  const held = [...links.keys(), ...stored];
  const giving = new Set(projects.filter(({ root }) => held.some((one) => isWithin(root, one))));
  return projects.flatMap((own, at) => {
    const answer = repositories.answers.find((one) => one.own === own.root);
    const [other] = projects
      .slice(0, at)
      .filter(
        (one) => (answer ? one.root === answer.other : giving.has(one)) && likeness(own, one) > 0,
      )
      .sort((a, b) => likeness(own, b) - likeness(own, a));
    if (!other || !(answer || repositories.checkoutOf(own.root))) return [];
    return [{ own: own.root, other: other.root, answer, item: question(own, other, links) }];
  });
}

export const projectQuestions = async (session: Session) =>
  (await questions(session)).flatMap(({ answer, item }) => (answer ? [] : [item]));

/** The brains that the newcomer was given meanwhile stay in reach, after the other's own. */
function joinedLinks(links: ProjectLinks, own: string, other: string) {
  const both = [other, own].flatMap((root) => links.get(root) ?? []);
  const brains = [...new Set(both)].sort(
    (a, b) => Number(a === DEFAULT_BRAIN) - Number(b === DEFAULT_BRAIN),
  );
  return new Map(
    links.has(own)
      ? [
          [other, brains],
          [own, undefined],
        ]
      : [],
  );
}

/** A yes must not open to agents what was closed to them. */
async function requireOpen(session: Session, roots: string[]): Promise<void> {
  const [brains, links] = [await indexedBrains(session), await linksFor(session)];
  const homes = roots.map((root) => named(brains, projectNamed(root, links).brains?.[0] ?? ""));
  const closed = homes.find((brain) => brain?.recall === "never");
  if (!closed || homes.every((brain) => brain === closed)) return;
  throw new AcervoError(
    "conflict",
    `One of the two projects writes to "${closed.name}", which is set to never, and a yes would open its chats.`,
    "Keep them apart, or first change that brain's recall setting.",
  );
}

/** Answers a question, or with `same` undefined takes its answer back. Undefined if there is none to. */
export function answerProject(session: Session, ref: string, same: boolean | undefined) {
  return session.store.write(async ({ save }): Promise<StoredItem | undefined> => {
    const asked = (await questions(session)).find(({ item }) => item.ref === ref);
    if (!asked || (same === undefined) === (asked.answer === undefined)) return undefined;
    const { own, other, answer, item } = asked;
    if (same) await requireOpen(session, [own, other]);
    const links = await linksFor(session);
    const restored = new Map(
      answer?.links.map(([folder, brains]) => [folder, brains ?? undefined]),
    );
    const changed = same ? joinedLinks(links, own, links.repositories.joined(other)) : restored;
    const before = [...changed.keys()].map((key): [string, string[] | null] => [
      key,
      links.get(key) ?? null,
    ]);
    await save(await changeLinks(session.workspace, changed));
    links.repositories.answer({ own, other, same, links: same ? before : [] });
    return same === undefined ? item : { ...item, status: same ? "applied" : "rejected" };
  });
}
