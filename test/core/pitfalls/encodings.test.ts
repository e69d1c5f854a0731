import { expect, test } from "vitest";
import { openWorkspace, tempFolder, writeFile } from "../../support/workspace.js";

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

test.each([
  ["UTF-8 with a mark and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16", utf16],
  ["big-endian UTF-16", (text) => utf16(text).swap16()],
  ["Windows-1252", (text) => Buffer.from(text, "latin1")],
])("every file that people edit can be saved as %s", async (_, encode) => {
  const [dir, project, outside] = [tempFolder(), tempFolder(), tempFolder()];
  const files = {
    "acervo.yaml": "# Café\nembeddings:\n  provider: off\nlimits:\n  brains: 12\n",
    "projects.yaml": `# Café\n${project}:\n  - app\n`,
    "brains/app/brain.yaml": "description: Café\nrecall: always\n",
    "brains/app/folders.yaml": `# Café\n${project}: auto\n`,
    "brains/app/memories/a.md": "---\nid: handmade01\ntitle: Café\n---\nCrème\nbrûlée\n",
    "brains/app/notes/a.md": "---\ntitle: Café\n---\nCrème\nbrûlée\n",
  };
  for (const [path, text] of Object.entries(files)) writeFile(dir, path, encode(text));
  const acervo = await openWorkspace({ dir });
  const app = acervo.brain("app");

  expect((await acervo.config.get("limits.brains")).value).toBe("12");
  expect(await acervo.brains.show("app")).toMatchObject({
    description: "Café",
    recall: "always",
    projects: [project],
  });
  expect((await app.folders.list()).items).toMatchObject([{ path: project, auto: true }]);
  const written = { title: "Café", text: "Crème\nbrûlée" };
  expect(await app.memories.show("handmade01")).toMatchObject(written);
  const [note] = (await app.notes.list()).items;
  expect(await app.notes.show(note.ref)).toMatchObject(written);

  await app.import(writeFile(outside, "people.csv", encode("name;city\nZoë;Köln\n")));
  const { hits } = await app.search({ query: "Köln" });
  expect(hits[0].text).toContain("| Zoë | Köln |");
});
