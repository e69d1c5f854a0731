import { operation } from "../workspace/operation.js";
import type { SearchResult } from "./hit.js";
import { searchInput } from "./search-input.js";

export const search = operation({ input: searchInput, onlyPeople: false,
  run: async (_session, input): Promise<SearchResult> => ({ hits: [], mode: input.mode, warnings: [] }) });
