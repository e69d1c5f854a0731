import type { Item } from "../../src/index.js";
import { api, useAction } from "../api.js";

/** Takes back the last decision on an item. */
export const useUndo = ({ ref, brain }: Pick<Item, "ref" | "brain">) =>
  useAction(() => api.brain(brain).review.undo(ref));
