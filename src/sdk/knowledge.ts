import type { ArticleEdit, ArticleInput, PublishOptions } from "../knowledge/articles.js";
import type { ChunkOptions } from "../knowledge/chunk-preview.js";
import type { ArticleImportOptions, CrawlOptions } from "../knowledge/import-articles.js";
import type { KnowledgeBaseInput } from "../knowledge/knowledge-bases.js";
import type { Session } from "../workspace/session.js";
import { itemCalls } from "./item-calls.js";
import { versionCalls } from "./versions.js";

export function articlesApi(session: Session) {
  const shared = itemCalls(session, "article");
  const articles = () => import("../knowledge/articles.js");
  return {
    /** Stores an article in a knowledge base. It is a draft unless `publish` is set. */
    add: async (input: ArticleInput) => (await articles()).addArticle(session, input),
    /** Changes the draft. Search keeps the last published version. */
    edit: async (ref: string, edit: ArticleEdit) =>
      (await articles()).editArticle(session, { ...edit, ref }),
    /** Newest first, each as published if it ever was. Agents see no drafts. */
    list: shared.reading.list,
    /** As last saved, with `published` if that differs. An agent gets the published version. */
    show: async (ref: string) => (await articles()).showArticle(session, { ref }),
    /** Makes it, as last saved, the version that search and agents get, if it still reads as `base`. */
    publish: async (ref: string, options: PublishOptions = {}) =>
      (await articles()).publishArticle(session, { ...options, ref }),
    /** Publishes every draft of one knowledge base. */
    publishAll: async () => (await articles()).publishAllArticles(session, {}),
    /** Deletes both versions for good. From an agent, this is a proposal. */
    remove: shared.remove,
    ...versionCalls(session, "article"),
  };
}

export function knowledgeApi(session: Session) {
  const bases = () => import("../knowledge/knowledge-bases.js");
  const imports = () => import("../knowledge/import-articles.js");
  const health = () => import("../knowledge/index-health.js");
  const inBase = (name: string) => ({ ...session, brain: String(name) });
  return {
    kb: {
      /** Makes a knowledge base, which every search draws on unless `recall` says otherwise. */
      create: async (name: string, input: KnowledgeBaseInput = {}) =>
        (await bases()).createKnowledgeBase(session, { ...input, name }),
      /** Every knowledge base, or for an agent those in its reach. */
      list: async () => (await bases()).listKnowledgeBases(session, {}),
      /** One knowledge base, with its counts. */
      show: async (name: string) => (await bases()).showKnowledgeBase(session, { name }),
      /** Changes its description, its recall setting or when it publishes. */
      edit: async (name: string, input: Omit<KnowledgeBaseInput, "personal">) =>
        (await bases()).editKnowledgeBase(session, { ...input, name }),
      /** Removes it and all that it holds, for good. */
      delete: async (name: string) => (await bases()).deleteKnowledgeBase(session, { name }),
      /** Imports whatever `import` reads as published articles. A repeat updates them. */
      import: async (name: string, path: string, options: ArticleImportOptions = {}) =>
        (await imports()).importArticles(inBase(name), { ...options, path }),
      /** Imports the pages of one website as published articles. A repeat updates them. */
      crawl: async (name: string, url: string, options: CrawlOptions = {}) =>
        (await imports()).crawlSite(inBase(name), { ...options, url }),
    },
    index: {
      /** The sources that search does not have as they are now, and what awaits embedding. */
      health: async () => (await health()).indexHealth(session, {}),
      /** Reads failed and changed sources again, embeds what waits, and says what is left. */
      retry: async (options: { publish?: boolean } = {}) =>
        (await health()).retryIndex(session, options),
      /** How a source is cut, or would be with other settings. It changes nothing. */
      chunks: async (ref: string, options: ChunkOptions = {}) =>
        (await import("../knowledge/chunk-preview.js")).previewChunks(session, { ...options, ref }),
    },
  };
}
