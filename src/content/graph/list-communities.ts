import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { lineField } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { fold } from "../../text/fold.js";
import { type Page, pageFields } from "../records/list.js";
import { communitiesOf } from "./communities.js";
import { nameOf } from "./entity-names.js";
import { inSeveralBrains, listedGraphs } from "./find-entity.js";
import type { Community, Graph } from "./model.js";
import { pageOf } from "./page-of.js";

/** `size` counts its entities. */
export type CommunityInfo = Omit<Community, "entities"> & { size: number };

export interface CommunityDetail extends CommunityInfo {
  /** Names, the most prominent first. */
  entities: string[];
  /** The ids of the communities directly below it. */
  children: string[];
}

export const communityInfo = ({ entities, ...rest }: Community): CommunityInfo => ({
  ...rest,
  size: entities.length,
});

const listInput = z.strictObject({
  kind: z.enum(["folder", "discovered", "extracted"]).optional(),
  level: z.int().min(0).optional(),
  ...pageFields,
});

export type CommunityListInput = z.input<typeof listInput>;

async function listed(session: Session): Promise<(Community & { graph: Graph })[]> {
  const all = (await listedGraphs(session)).map(async (graph) =>
    (await communitiesOf(session.workspace, graph)).map((one) => ({ ...one, graph })),
  );
  return (await Promise.all(all)).flat();
}

export const listCommunities = operation({
  input: listInput,
  access: { agentsToo: "read" },
  async run(session, { kind, level, ...paging }): Promise<Page<CommunityInfo>> {
    const found = (await listed(session))
      .filter((one) => one.kind === (kind ?? one.kind) && one.level === (level ?? one.level))
      .map(({ graph: _, ...community }) => communityInfo(community));
    return pageOf(found, paging);
  },
});

export const showCommunity = operation({
  input: z.strictObject({ id: lineField(limits.refLength) }),
  access: { agentsToo: "read" },
  async run(session, { id }): Promise<CommunityDetail> {
    const all = await listed(session);
    const exact = all.filter((one) => one.id === id);
    const wanted = fold(id).replace(/\/$/, "");
    const found =
      exact.length > 0
        ? exact
        : all.filter((one) => [one.id, one.title].map(fold).includes(wanted));
    const [first] = found;
    if (!first) {
      const message = `There is no community "${id}".`;
      throw new AcervoError("not_found", message, { step: "find", subject: "communities" });
    }
    if (found.some(({ brain }) => brain !== first.brain)) throw inSeveralBrains(`"${id}"`, found);
    if (found.length > 1) {
      const hint = `Give one of their ids: ${found.map((one) => one.id).join(", ")}.`;
      throw new AcervoError("invalid_input", `Several communities are called "${id}".`, hint);
    }
    const { graph, ...community } = first;
    const below = all.filter(({ brain, parent }) => brain === first.brain && parent === first.id);
    return {
      ...communityInfo(community),
      entities: community.entities.map((key) => nameOf(graph, key)),
      children: below.map((child) => child.id),
    };
  },
});
