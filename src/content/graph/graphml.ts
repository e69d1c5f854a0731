import type { GraphExport } from "./export-graph.js";

type Columns<Row> = Record<string, [type: string, value: (row: Row) => unknown]>;

const nodeColumns: Columns<GraphExport["entities"][number]> = {
  label: ["string", (node) => node.name],
  type: ["string", (node) => node.type],
  description: ["string", (node) => node.description],
  aliases: ["string", (node) => node.aliases.join("; ")],
  brain: ["string", (node) => node.brain],
  folder: ["string", (node) => node.folder],
  community: ["string", (node) => node.community],
  records: ["string", (node) => node.records.join(" ")],
};

const edgeColumns: Columns<GraphExport["relationships"][number]> = {
  label: ["string", (edge) => edge.type],
  description: ["string", (edge) => edge.description],
  weight: ["double", (edge) => edge.weight],
  at: ["string", (edge) => edge.at],
  records: ["string", (edge) => edge.records.join(" ")],
};

/** XML 1.0 has no way to write these. */
const UNWRITABLE = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
/** Markup, and what a parser or a terminal would change or obey. */
const ESCAPED = /[&<>"\r\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

const escaped = (text: string) =>
  text.replace(UNWRITABLE, "\ufffd").replace(ESCAPED, (char) => `&#${char.charCodeAt(0)};`);

const keys = <Row>(owner: string, columns: Columns<Row>) =>
  Object.entries(columns).map(
    ([name, [type]]) =>
      `  <key id="${owner}_${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>`,
  );

function element<Row>(owner: string, attributes: string, columns: Columns<Row>, row: Row): string {
  const data = Object.entries(columns).flatMap(([name, [, value]]) => {
    const text = String(value(row) ?? "");
    return text ? [`      <data key="${owner}_${name}">${escaped(text)}</data>`] : [];
  });
  return [`    <${owner} ${attributes}>`, ...data, `    </${owner}>`].join("\n");
}

/** Ids are numbered, since GraphML allows few characters in one. */
export function toGraphml({ entities, relationships }: GraphExport): string {
  const ids = new Map(entities.map(({ id }, at) => [id, `n${at}`]));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ...keys("node", nodeColumns),
    ...keys("edge", edgeColumns),
    '  <graph id="acervo" edgedefault="directed">',
    ...entities.map((node) => element("node", `id="${ids.get(node.id)}"`, nodeColumns, node)),
    ...relationships.map((edge, at) => {
      const ends = `source="${ids.get(edge.source)}" target="${ids.get(edge.target)}"`;
      return element("edge", `id="e${at}" ${ends}`, edgeColumns, edge);
    }),
    "  </graph>",
    "</graphml>",
  ].join("\n");
}
