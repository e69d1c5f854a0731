import { Parser } from "htmlparser2";
import { refusal } from "../../text/documents/refusal.js";

/** One object of entities.xml. A property that points at another object holds its id. */
export type Entity = Map<string, string>;

/** The objects of each class, by id. */
export type Entities = (className: string) => Map<string, Entity>;

const KEPT =
  /^(?:Page|BlogPost|Comment|BodyContent|Attachment|Space|Label|Labelling|ConfluenceUserImpl)$/;

export function parseEntities(xml: string): Entities {
  if (!xml.slice(-200).includes("</hibernate-generic>")) {
    throw refusal("It is cut short: its last element is never closed.");
  }
  const classes = new Map<string, Map<string, Entity>>();
  let depth = 0;
  let className = "";
  let entity: Entity = new Map();
  let key: string | undefined;
  let value = "";
  const handlers = {
    onopentag(name: string, attributes: Record<string, string>) {
      depth++;
      if (depth === 2) [className, entity] = [attributes.class ?? "", new Map()];
      if (depth !== 3) return;
      key = name === "id" ? "id" : name === "property" ? attributes.name : undefined;
      value = "";
    },
    ontext(text: string) {
      if (depth >= 3 && key) value += text;
    },
    onclosetag() {
      if (depth === 3 && key && value.trim()) entity.set(key, value.trim());
      if (depth === 2 && KEPT.test(className)) {
        const members = classes.get(className) ?? new Map();
        classes.set(className, members.set(entity.get("id"), entity));
      }
      depth--;
    },
  };
  new Parser(handlers, { xmlMode: true }).end(xml);
  return (name) => classes.get(name) ?? new Map();
}

/** Not an earlier version, a draft or in the trash. */
export const isCurrent = (entity: Entity) =>
  !entity.has("originalVersion") &&
  !entity.has("originalVersionId") &&
  !["draft", "deleted", "trashed"].includes(entity.get("contentStatus") ?? "");

/** The current ones, under the first of these properties that each has. */
export function groupedBy(entities: Map<string, Entity>, ...keys: string[]) {
  const groups = new Map<string | undefined, Entity[]>();
  for (const entity of [...entities.values()].filter(isCurrent)) {
    const owner = keys.map((key) => entity.get(key)).find(Boolean);
    const group = groups.get(owner) ?? [];
    groups.set(owner, group);
    group.push(entity);
  }
  return (owner?: string) => (owner && groups.get(owner)) || [];
}
