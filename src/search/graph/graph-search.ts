import { isHistory } from "../../core/access/history-scope.js";
import type { Asking } from "./asking.js";
import { cascade } from "./cascade.js";
import type { GraphFindings } from "./findings.js";
import { global } from "./global.js";
import { type GraphView, viewOf } from "./graph-view.js";
import { local } from "./local.js";

const modes = { local, cascade, global };

export async function searchGraph(
  mode: keyof typeof modes,
  asking: Asking,
  brains: string[],
): Promise<GraphFindings> {
  const views: GraphView[] = [];
  for (const brain of brains.filter((name) => !isHistory(name))) {
    views.push(await viewOf(asking, brain));
  }
  return modes[mode](asking, views);
}
