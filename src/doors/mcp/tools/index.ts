import { context } from "./context.js";
import { forget } from "./forget.js";
import { links } from "./links.js";
import { listBrains } from "./list-brains.js";
import { proposeAction } from "./propose-action.js";
import { read } from "./read.js";
import { remember } from "./remember.js";
import { search } from "./search.js";

export const tools = [search, read, links, remember, forget, proposeAction, listBrains, context];
