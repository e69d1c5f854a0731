import type {
  CommunityDetail,
  CommunityInfo,
  EntityDetail,
  EntityInfo,
  GraphPath,
  Page,
  RelationshipInfo,
  SimilarEntity,
} from "../../../index.js";
import { headline } from "./items.js";
import {
  clip,
  count,
  day,
  fields,
  joined,
  lines,
  more,
  oneLine,
  section,
  table,
} from "./layout.js";
import { style } from "./style.js";

const brief = (text = "") => clip(oneLine(text), 80);

const relationshipRow = (link: RelationshipInfo) => [
  `${link.source} ${style.dim(`-${link.type}->`)} ${link.target}`,
  style.dim(`weight ${Number(link.weight.toFixed(2))}`),
  style.dim(day(link.at)),
  joined(style.cyan(clip(link.records.join(" "), 60)), brief(link.description)),
];

export function renderEntities(page: Page<EntityInfo>): string {
  if (page.total === 0) {
    return 'No entities found. Declare one with `acervo remember "…" --entity NAME:TYPE`.';
  }
  const rows = page.items.map((entity) => [
    style.dim(entity.brain),
    style.cyan(entity.name),
    entity.type ?? "",
    style.dim(count(entity.mentions, "record")),
    style.dim(count(entity.degree, "relationship")),
    brief(entity.description),
  ]);
  return lines(table(rows), more(page));
}

export function renderEntity(entity: EntityDetail): string {
  const records = entity.records.map((record) => [style.dim(day(record.at)), headline(record)]);
  const heading =
    entity.mentions > records.length ? `Latest of ${entity.mentions} records` : "Records";
  return lines(
    style.bold(oneLine(entity.name)),
    fields({
      type: entity.type,
      description: entity.description,
      aliases: entity.aliases.join(", "),
      brain: entity.brain,
      folder: entity.folder,
      communities: entity.communities.map(({ title }) => title).join(", "),
    }),
    section("Relationships", table(entity.relationships.map(relationshipRow))),
    section(heading, table(records)),
  );
}

export function renderSimilar(page: Page<SimilarEntity>): string {
  const rows = page.items.map((entity) => [
    `${Math.round(entity.score * 100)}%`,
    style.cyan(entity.name),
    entity.type ?? "",
    style.dim(`by ${entity.by}`),
    brief(entity.description),
  ]);
  return lines(table(rows) || "No entity is like it.", more(page));
}

export function renderPath({ from, to, found, entities, relationships }: GraphPath): string {
  if (!found) return `No chain of relationships joins ${oneLine(from)} and ${oneLine(to)}.`;
  return lines(
    style.bold(oneLine(entities.join(" > "))),
    relationships.length > 0 && table(relationships.map(relationshipRow)),
  );
}

export function renderCommunities(page: Page<CommunityInfo>): string {
  if (page.total === 0) return "No communities found. Each --category that you file under is one.";
  const rows = page.items.map(({ brain, id, kind, size, title }) => [
    style.dim(brain),
    style.cyan(id),
    style.dim(count(size, "entity", "entities")),
    kind === "folder" ? "" : `${brief(title)} (${kind})`,
  ]);
  return lines(table(rows), more(page));
}

export const renderCommunity = (community: CommunityDetail) =>
  lines(
    style.bold(oneLine(community.title)),
    fields({
      id: style.cyan(community.id),
      kind: community.kind,
      brain: community.brain,
      within: community.parent,
      holds: community.children.join(", "),
    }),
    "",
    community.report,
  );
