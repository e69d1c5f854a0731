import type {
  FoundCommunity,
  FoundEntity,
  FoundRelationship,
  Hit,
  SearchResult,
} from "../../../index.js";
import { placeName } from "../../../text/places.js";
import { flags, renderEvidence } from "./evidence.js";
import { clip, day, indent, joined, lines, oneLine, wrap } from "./layout.js";
import { style } from "./style.js";

const NEWER_LENGTH = 240;
const UNREMARKABLE = ["confirmed", "accepted"];

function renderHit(hit: Hit): string {
  const snippet = oneLine(hit.snippet);
  const title = oneLine(hit.title);
  const said = hit.speaker && !snippet.startsWith(hit.speaker) ? `${oneLine(hit.speaker)}: ` : "";
  const heading = joined(
    style.dim(day(hit.at)),
    style.dim(hit.brain),
    style.cyan(oneLine(hit.ref)),
    hit.similarity !== undefined && style.green(`${Math.round(hit.similarity * 100)}%`),
    placeName(hit) !== "" && style.dim(oneLine(placeName(hit))),
    hit.weak && style.yellow("[weak]"),
    !hit.unreviewed && !UNREMARKABLE.includes(hit.status) && style.yellow(`[${hit.status}]`),
    flags(hit),
  );
  const body = lines(
    hit.type !== "message" &&
      hit.type !== "file" &&
      !snippet.startsWith(title.replace(/…$/, "")) &&
      style.bold(title),
    wrap(said + snippet, 2),
    ...(hit.newer ?? []).map(({ ref, text }) =>
      wrap(`${style.yellow("newer:")} ${oneLine(ref)} ${clip(oneLine(text), NEWER_LENGTH)}`, 2),
    ),
    (hit.type === "note" || hit.type === "article") &&
      style.dim(oneLine(hit.path) + (hit.lines ? `:${hit.lines[0]}` : "")),
    ...(hit.evidence ?? []).map((cited) => `${style.dim("evidence:")} ${renderEvidence(cited)}`),
  );
  return `${heading}\n${indent(body)}`;
}

const renderEntity = ({ name, type, description }: FoundEntity) =>
  joined(oneLine(name), type && style.dim(oneLine(type)), description && oneLine(description));

const renderRelationship = ({ source, type, target, description }: FoundRelationship) =>
  joined(
    oneLine(`${source} → ${type} → ${target}`),
    description && style.dim(oneLine(description)),
  );

function renderCommunity({ title, brain, kind, report }: FoundCommunity): string {
  const heading = joined(style.bold(oneLine(title)), style.dim(brain), style.dim(kind));
  return `${heading}\n${indent(wrap(report, 2))}`;
}

const section = (heading: string, rows: string[] = []) =>
  rows.length > 0 ? [`${style.bold(heading)}\n${indent(rows.join("\n"))}`] : [];

export function renderHits({ hits, entities, relationships, communities }: SearchResult): string {
  const blocks = [
    ...(communities ?? []).map(renderCommunity),
    ...(hits.length > 0 && hits.every(({ weak }) => weak)
      ? [style.yellow("Nothing matches well. These are only the nearest.")]
      : []),
    ...hits.map(renderHit),
    ...section("Entities", entities?.map(renderEntity)),
    ...section("Relationships", relationships?.map(renderRelationship)),
  ];
  if (blocks.length > 0) return blocks.join("\n\n");
  return lines(
    "Nothing found. Try other words or fewer filters.",
    style.dim('Add knowledge with `acervo remember "…"` or `acervo import PATH`.'),
    style.dim("What agents propose is found once you accept it in `acervo review`."),
  );
}
