import type { ReviewItem } from "../../../src/index.js";
import { useMessages } from "../../i18n/index.js";
import { Badge, type Tone } from "../../ui/index.js";
import { messages } from "./messages.js";
import { sortOf } from "./sort-of.js";

const tones: Partial<Record<ReturnType<typeof sortOf>, Tone>> = {
  doubted: "warning",
  unsettled: "warning",
  removal: "danger",
  action: "info",
};

export function SortBadge({ item }: { item: ReviewItem }) {
  const sort = sortOf(item);
  return <Badge tone={tones[sort]}>{useMessages(messages).sorts[sort]}</Badge>;
}
