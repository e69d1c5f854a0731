import { limits } from "../../limits.js";
import { parseStoredDate } from "../../text/dates/dates.js";
import { escapeText } from "../../text/documents/plain-markdown.js";
import { refusal } from "../../text/documents/refusal.js";
import { renderMarkdown } from "../../text/yaml/front-matter.js";
import {
  type Entities,
  type Entity,
  groupedBy,
  isCurrent,
  parseEntities,
} from "./confluence-entities.js";
import { storageToMarkdown, type Targets } from "./confluence-storage.js";
import { type Export, fileFinder, type Page, skippedFor, textOfFile } from "./export-pages.js";
import { CONFLUENCE_XML } from "./export-signs.js";
import type { SourceFile } from "./importer.js";

/** The body types that are not the storage format: wiki markup, and raw text. */
const PLAIN_BODIES = ["0", "1"];

const nameOf = (entity: Entity) => entity.get("title") ?? entity.get("fileName") ?? "Untitled";

function pagesOf(file: SourceFile, all: Entities, find: (path: string) => SourceFile | undefined) {
  const bodies = groupedBy(all("BodyContent"), "content");
  const labels = groupedBy(all("Labelling"), "content");
  const comments = groupedBy(all("Comment"), "containerContent", "owner", "page");
  const files = groupedBy(all("Attachment"), "containerContent", "content");
  const spaceOf = (entity: Entity) => all("Space").get(entity.get("space") ?? "");
  const contents = [...all("Page").values(), ...all("BlogPost").values()].filter(isCurrent);
  const keyOf = (entity: Entity) => spaceOf(entity)?.get("key") ?? "";
  const byTitle = new Map(contents.map((page) => [`${keyOf(page)}/${nameOf(page)}`, page]));
  // Links are written as `linked/ID`, which `follow` then looks up here.
  const linked = new Map<string, ReturnType<Page["follow"]>>();
  const linkTo = (entity?: Entity) => {
    const link = `linked/${entity?.get("id")}`;
    return linked.has(link) ? link : undefined;
  };

  function markdownOf(entity: Entity): string {
    const id = entity.get("id");
    const titled = (title: string, space = "") => byTitle.get(`${space || keyOf(entity)}/${title}`);
    const targets: Targets = {
      page: (title, space) => linkTo(titled(title, space)),
      attachment: (name, title) =>
        linkTo(files(titled(title)?.get("id") ?? id).find((held) => nameOf(held) === name)),
      user: (key) => all("ConfluenceUserImpl").get(key)?.get("name"),
    };
    const bodyOf = (owner: Entity) => {
      const [content] = bodies(owner.get("id"));
      const body = content?.get("body") ?? "";
      const isPlain = PLAIN_BODIES.includes(content?.get("bodyType") ?? "");
      return (isPlain ? body : storageToMarkdown(body, targets)).trim();
    };
    const body = bodyOf(entity);
    const unlinked = files(id)
      .filter((held) => linkTo(held) && !body.includes(`(${linkTo(held)})`))
      .map((held) => `- [${escapeText(nameOf(held))}](${linkTo(held)})`);
    const remarks = comments(id).map(bodyOf);
    const parts = [
      body,
      unlinked.length > 0 && `## Attachments\n\n${unlinked.join("\n")}`,
      remarks.length > 0 && `## Comments\n\n${remarks.join("\n\n")}`,
    ];
    const tags = labels(id)
      .map((labelling) => all("Label").get(labelling.get("label") ?? ""))
      .flatMap((label) => (label?.get("namespace") === "my" ? [] : (label?.get("name") ?? [])));
    return renderMarkdown({ title: nameOf(entity), tags }, parts.filter(Boolean).join("\n\n"));
  }

  const pages = new Map<string | undefined, Page>();
  for (const entity of contents) {
    const id = entity.get("id");
    const space = spaceOf(entity)?.get("name") ?? "";
    const folders = [
      ...file.place.slice(0, -1),
      ...(all("Space").size > 1 ? [space] : []),
      ...(all("BlogPost").has(id ?? "") ? ["Blog"] : []),
    ];
    const page: Page = {
      path: `${file.path}/${nameOf(entity)}`,
      from: `confluence:${space}/${id}`,
      title: nameOf(entity),
      within: folders,
      created: parseStoredDate(entity.get("creationDate")) ?? file.created,
      markdown: async () => markdownOf(entity),
      follow: (destination) => linked.get(destination),
    };
    pages.set(id, page);
    linked.set(`linked/${id}`, page);
    for (const held of files(id)) {
      const version = held.get("version") ?? held.get("attachmentVersion");
      const stored = find(`attachments/${id}/${held.get("id")}/${version}`);
      if (stored) linked.set(`linked/${held.get("id")}`, { file: stored, name: nameOf(held) });
    }
  }
  for (const entity of contents) {
    const page = pages.get(entity.get("id"));
    if (page) page.within = pages.get(entity.get("parent")) ?? page.within;
  }
  return [...pages.values()];
}

export async function readConfluenceXml(files: SourceFile[]): Promise<Export> {
  const found: Export = { pages: [], skipped: [], used: new Set() };
  const find = fileFinder(files);
  for (const file of files.filter(({ path }) => CONFLUENCE_XML.test(path))) {
    try {
      const xml = await textOfFile(file, limits.confluenceXmlBytes);
      if (xml.trim() === "") throw refusal("It is empty.");
      if (!xml.slice(0, 1000).includes("<hibernate-generic")) continue;
      const pages = pagesOf(file, parseEntities(xml), (path) => find(file, path));
      found.pages = found.pages.concat(pages);
      const descriptor = find(file, "exportDescriptor.properties");
      if (descriptor) found.used.add(descriptor);
    } catch (error) {
      found.skipped.push(skippedFor(file.path, error));
    }
    found.used.add(file);
  }
  return found;
}
