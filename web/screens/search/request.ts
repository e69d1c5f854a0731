import type { SearchInput } from "../../../src/index.js";

export const moreFilters = [
  "since",
  "before",
  "asOf",
  "category",
  "tags",
  "author",
  "entity",
  "status",
  "scope",
  "history",
] as const;
export const filterNames = ["brain", "type", "source", ...moreFilters] as const;

/** The search that an address asks for. The server checks the values, and names a wrong one. */
export function requestOf(params: Record<string, string | undefined>): SearchInput {
  const { q, mode, brain, type, tags, category, history } = params;
  const { source, since, before, asOf, author, entity, status, scope } = params;
  return {
    query: q?.trim() || undefined,
    ...{ mode, source, since, before, asOf, author, entity, status, scope },
    ...(brain && { brains: [brain], only: true }),
    ...(type && { types: [type] }),
    ...(tags && { tags: tags.split(",").flatMap((tag) => tag.trim() || []) }),
    ...(category && {
      category: category.includes("*") ? category : category.replace(/\/?$/, "/**"),
    }),
    ...(history && { history: true }),
  } as SearchInput;
}
