import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { limits } from "../../src/limits.js";
import { commands } from "./doors/commands.js";
import { requests } from "./doors/requests.js";
import { jobs } from "./sdk/jobs.js";
import { limitOf, spelled } from "./stating.js";

/** How each row of docs/reference/limits.md starts, and the limits that it states, in their order. */
const rows = {
  "The text of a record": ["recordBytes"],
  "The file of a record": ["recordFileBytes"],
  "A message": ["messageBytes"],
  "Messages in one call": ["messagesPerCall"],
  "Memories or facts in one call": ["recordsPerCall"],
  "A conversation's file": ["conversationBytes"],
  "A note": ["noteBytes"],
  "A client's settings file": ["clientSettingsBytes"],
  "A document, spreadsheet": ["documentBytes"],
  "Reading one of them": ["readerMemoryBytes", "readerSeconds"],
  "An attachment": ["attachmentBytes"],
  "An HTML file": ["markupBytes", "markupTags"],
  "An Office, OpenDocument or EPUB file, expanded": ["expandedDocumentBytes"],
  "A CSV file": ["csvBytes"],
  "The attachments of one note": ["noteAttachmentsBytes"],
  "An archive, expanded": ["archiveBytes", "archiveEntries", "archiveDepth"],
  "An archive inside another": ["nestedArchiveBytes"],
  "A source file": ["sourceFileBytes"],
  "A cited file": ["citedFileBytes"],
  "A Confluence export": ["confluenceXmlBytes"],
  "One crawl": ["crawlPages", "crawlDepth", "crawlLinks", "sitemaps"],
  "A crawled page": ["markupBytes", "sitemapBytes", "robotsBytes", "fetchSeconds"],
  "One line of a transcript": ["transcriptEntryBytes"],
  "An agent's export": ["agentExportBytes"],
  "Steps of a run": ["runSteps"],
  "A run's task": ["stepLength"],
  "A lesson": ["lessonLength"],
  "A settings file": ["settingsBytes"],
  "A title": ["titleLength"],
  "A tag": ["nameLength", "brainNameLength"],
  "A user's id": ["userIdLength"],
  "A ref": ["refLength"],
  "A quote": ["quoteLength"],
  "A query": ["queryLength"],
  "Tags, links": ["listLength"],
  "A category": ["categoryLevels", "categoryBytes"],
  "A context's budget": ["contextTokens", "mcpContextTokens"],
  "An event that a hook reads": ["hookEventBytes"],
  "A brain that is pushed": ["movedBrainBytes", "archiveEntries"],
  "An HTTP request": ["requestBytes", "uploadBytes", "archiveEntries"],
  "Sub-folders": ["listedFolders"],
  "Tokens of one person": ["credentials"],
  "A browser's sign-in": ["signInSeconds"],
  "Members and tokens": ["rosterBytes"],
  "Hits of one search": ["hits", "mcpHits"],
  "A writer's wait": ["lockWaitSeconds"],
};

const FIGURE = /\d+(?:,\d{3})*(?: (?:[MG]B|bytes|seconds|days))?/g;

test("the manual states every limit at its value, and no other", () => {
  const manual = readFileSync(new URL("../../docs/reference/limits.md", import.meta.url), "utf8");
  const stated = [...manual.matchAll(/^\| (.+) \| (.*\d.*) \|$/gm)].map(([, what, figures]) => [
    Object.keys(rows).find((start) => what.startsWith(start)) ?? what,
    figures.match(FIGURE),
  ]);
  expect(stated).toEqual(Object.entries(rows).map(([start, names]) => [start, names.map(spelled)]));
  expect(new Set(Object.values(rows).flat())).toEqual(new Set(Object.keys(limits)));
});

test("every limit has a case that goes past it", () => {
  const cases = [...Object.values(jobs), commands, requests].flatMap(Object.keys);
  expect(new Set(cases.map(limitOf))).toEqual(new Set(Object.keys(limits)));
});
