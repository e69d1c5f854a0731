import { call } from "../row.js";

const bases = () => import("../../admin/brains/knowledge-bases.js");
const brains = () => import("../../admin/brains/brains.js");
const folder = () => import("../../admin/brains/brain-folder.js");
const imports = () => import("../../content/articles/import-articles.js");
const info = () => import("../../admin/brains/brain-info.js");
const links = () => import("../../admin/brains/brain-links.js");

const NAMED = { place: "named" } as const;

export const brainCalls = {
  brains: {
    /** Makes a brain. Its name is unique in any letter case. */
    create: call("POST /api/brains name", brains, "createBrain", { takesObject: true }),
    /** Every brain, or for an agent those in its reach. */
    list: call("GET /api/brains", info, "listBrains", { place: "brains" }),
    /** One brain, with its counts and links. */
    show: call("GET /api/brains/{name}", info, "showBrain", NAMED),
    /** Changes its description, recall setting, writers or reviewers. */
    edit: call("PATCH /api/brains/{name}", brains, "editBrain", NAMED),
    /** Renames it, and gives it any new description in the same save. Refs and links keep working. */
    rename: call("POST /api/brains/{name}/rename to", folder, "renameBrain", {
      ...NAMED,
      heavy: true,
    }),
    /** Removes it and all that it holds, for good. `default` is only emptied. */
    delete: call("DELETE /api/brains/{name}", folder, "deleteBrain", { ...NAMED, heavy: true }),
    /** Lets a project folder draw on it. The folder defaults to the caller's project. */
    link: call("POST /api/brains/{name}/link", links, "linkBrain", { place: "link" }),
    unlink: call("POST /api/brains/{name}/unlink", links, "unlinkBrain", { place: "unlink" }),
    /** Lets an agent's memories take effect at once, by default in the brain that takes writes. */
    trust: call("POST /api/agents/{agent}/trust", brains, "trustAgent", { place: "trust" }),
    /** Makes an agent's memories wait for review again. */
    distrust: call("POST /api/agents/{agent}/distrust", brains, "distrustAgent", {
      place: "trust",
    }),
  },
  kb: {
    /** Makes a knowledge base, which every search draws on unless `recall` says otherwise. */
    create: call("POST /api/kb name", bases, "createKnowledgeBase"),
    /** Every knowledge base, or for an agent those in its reach. */
    list: call("GET /api/kb", bases, "listKnowledgeBases"),
    /** One knowledge base, with its counts. */
    show: call("GET /api/kb/{name}", bases, "showKnowledgeBase", NAMED),
    /** Changes its description, its recall setting or when it publishes. */
    edit: call("PATCH /api/kb/{name}", bases, "editKnowledgeBase", NAMED),
    /** Removes it and all that it holds, for good. */
    delete: call("DELETE /api/kb/{name}", bases, "deleteKnowledgeBase", { ...NAMED, heavy: true }),
    /** Imports whatever `import` reads as published articles. A repeat updates them. */
    import: call("POST /api/kb/{name}/import path", imports, "importArticles", {
      heavy: true,
      ...NAMED,
      nameIsBrain: true,
      disk: "upload",
    }),
    /** Imports the pages of one website as published articles. A repeat updates them. */
    crawl: call("POST /api/kb/{name}/crawl url", imports, "crawlSite", {
      heavy: true,
      ...NAMED,
      nameIsBrain: true,
      overHttp: { publicOnly: true },
    }),
  },
};
