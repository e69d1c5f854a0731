import { offersOf } from "../../agents/context/brief/offers.js";
import { prose, word } from "../../agents/context/frame.js";
import {
  type Entry,
  type Offer,
  type OfferRequest,
  type Offers,
  sections,
} from "../../agents/context/sections.js";
import type { Session } from "../../core/access/session.js";
import { projectOf } from "../../core/workspace/project.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { mask, maskAll } from "../../text/secrets/mask.js";
import { withCapturedChanges } from "./captured-changes.js";
import { deadlineFor } from "./connection.js";
import {
  alwaysRecalled,
  askEach,
  findBrain,
  isLocalBrain,
  type RemoteBrain,
  type Server,
  sameName,
  survey,
} from "./servers.js";

function profile({ shown, info }: RemoteBrain): Entry {
  const about = prose(info.description, sections.brains.each);
  const head = `- ${word(shown)} (${Number(info.entries)} ${info.entries === 1 ? "entry" : "entries"})`;
  return { ref: `brain:${shown}`, line: about ? `${head} <stored>${about}</stored>` : head };
}

/**
 * Entries with no weight are taken from each in turn, so that neither crowds the other out of a small
 * budget. An entry that two have stands where the later puts it.
 */
function joined(all: Offers[]): Offers {
  const result: Offers = {};
  const everyEntry = all.flatMap((offers) =>
    Object.values(offers).flatMap(({ entries }) => entries),
  );
  const last = new Map(everyEntry.map((entry) => [entry.ref, entry]));
  for (const name of Object.keys(sections) as (keyof Offers)[]) {
    const parts = all.flatMap((offers): Offer[] => (offers[name] ? [offers[name]] : []));
    const ranked = parts.flatMap(({ entries }) =>
      entries.map((entry, at) => ({ entry, at: entry.weight === undefined ? at : -1 })),
    );
    const entries = ranked
      .sort((a, b) => a.at - b.at)
      .map(({ entry }) => entry)
      .filter((entry) => last.get(entry.ref) === entry);
    const total = parts.reduce((sum, part) => sum + Number(part.total), 0);
    result[name] = {
      entries,
      total: total - (ranked.length - entries.length),
      topics: parts.flatMap(({ topics = [] }) => topics),
      explained: parts.flatMap(({ explained = [] }) => explained),
    };
  }
  return result;
}

/** Adds what the remotes have for a context to what this device has. */
export async function withRemoteOffers(
  session: Session,
  request: OfferRequest,
  local: (session: Session, brains?: string[]) => Promise<Offers>,
): Promise<Offers> {
  const deadline = deadlineFor(session.purpose === "hook" ? "hook" : "beside");
  const found = await survey(session, deadline);
  const { brain: name } = session;
  const isElsewhere = name !== undefined && !(await isLocalBrain(session, name));
  const named = isElsewhere ? findBrain({ ...found, failures: [] }, name) : undefined;
  const linked = (await projectOf(session))?.brains ?? [];
  const isOwn = (brain: RemoteBrain) =>
    name ? brain === named?.brain : linked.some((link) => sameName(link, brain.fullName));
  const isCovered = (brain: RemoteBrain) =>
    brain.info.recall !== "never" &&
    (name ? isOwn(brain) || brain.info.recall === "always" : brain.inProject);

  async function ask(server: Server): Promise<Offers[]> {
    const brains = server.brains.filter(isCovered);
    if (brains.length === 0) return [];
    const recalled = await server.connect(deadline).api.exchange.recall({
      ...request,
      // A prompt is sent as it is typed, with whatever was pasted into it.
      query: request.query && mask(request.query),
      cues: maskAll(request.cues),
      limit: Math.min(request.limit, limits.hits),
      brains: brains.map(({ info }) => info.name),
      own: brains.filter(isOwn).map(({ info }) => info.name),
    });
    const { brief, relevant } = recalled;
    if (!brief) {
      const message = `The server "${server.name}" runs an older Acervo, and gives no context.`;
      throw new AcervoError("configuration", message, "Have its owner upgrade it.");
    }
    const items = await withCapturedChanges(session, brief.items);
    const offers = offersOf({ ...brief, items }, relevant, session.timeZone);
    if (request.forMoment) return [offers];
    const entries = brains.filter(({ info }) => info.entries > 0 || info.description).map(profile);
    return [{ ...offers, brains: { entries, total: entries.length } }];
  }

  const { answers, warnings } = await askEach(found, ask);
  for (const warning of warnings) session.workspace.warn(warning);
  // With a remote brain named, this device adds only the brains that are always recalled.
  const own =
    named || (isElsewhere && found.failures.length > 0)
      ? await local(session.with({ brain: undefined }), await alwaysRecalled(session))
      : await local(session);
  return joined([own, ...answers]);
}
