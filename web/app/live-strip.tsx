import { LoaderCircle, TriangleAlert } from "lucide-react";
import { useEffect, useState, useSyncExternalStore } from "react";
import type { ServerEvent } from "../../src/calls/http/client.js";
import type { Progress } from "../../src/index.js";
import { api, reachable, refetchLive, useAction, useStatus } from "../api.js";
import { useFormat, useMessages, useWords } from "../i18n/index.js";
import { useStore } from "../store.js";
import { Button, ProgressBar, toast } from "../ui/index.js";
import { messages } from "./messages.js";

const REFETCH_PAUSE_MS = 250;
const REPEAT_MS = 300_000;
/** Work that failed sends no last report. */
const SILENCE_MS = 20_000;

/** One round of reads at a time, so that a stream of writes cannot keep restarting them. */
function refetcher(): () => Promise<void> {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await refetchLive();
      await new Promise((resolve) => setTimeout(resolve, REFETCH_PAUSE_MS));
    }
    running = false;
  };
}

function onVisibilityChange(listener: () => void) {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

function useLiveWork(): Progress | undefined {
  const [work, setWork] = useState<Progress>();
  // A browser allows six connections to a server, which idle tabs must not use up.
  const hidden = useSyncExternalStore(onVisibilityChange, () => document.hidden);
  useEffect(() => {
    if (hidden) return;
    const stop = new AbortController();
    const refetch = refetcher();
    // Each read of an unreachable server warns again.
    const told = new Map<string, number>();
    function tell(notice: string) {
      if (Date.now() - (told.get(notice) ?? 0) > REPEAT_MS) toast.notice(notice);
      told.set(notice, Date.now());
    }
    function onEvent(event: ServerEvent) {
      if (event.type === "changed") void refetch();
      if (event.type === "notice") tell(event.message);
      if (event.type === "progress") setWork(event.done < event.total ? event : undefined);
    }
    api.events(onEvent, stop.signal).catch(toast.error);
    return () => stop.abort();
  }, [hidden]);
  useEffect(() => {
    if (!work) return;
    const timer = setTimeout(() => setWork(undefined), SILENCE_MS);
    return () => clearTimeout(timer);
  }, [work]);
  return work;
}

/** Keeps every screen current, and shows long work and a lost connection. */
export function LiveStrip() {
  const t = useMessages(messages);
  const format = useFormat();
  const words = useWords();
  const work = useLiveWork();
  const stop = useAction(() => api.stopImports());
  const silent = useStatus().data?.remotes?.find((remote) => !remote.reachable);
  if (!useStore(reachable)) {
    return (
      <div className="strip tone-warning" role="status">
        <LoaderCircle className="spin" />
        {t.reconnecting}
      </div>
    );
  }
  if (!work && silent) {
    return (
      <div className="strip tone-warning" role="status">
        <TriangleAlert />
        {t.remoteDown(silent.name)}
      </div>
    );
  }
  if (!work) return null;
  const task = t.task(work.task);
  return (
    <div className="strip">
      <span className="truncate" role="status">
        {task}
      </span>
      <ProgressBar label={task} done={work.done} total={work.total} />
      <span className="count">{format.percent(work.done / work.total)}</span>
      {/^(Importing|Crawling) /.test(work.task) && (
        <Button size="small" busy={stop.isPending} onClick={() => stop.mutate()}>
          {words.stop}
        </Button>
      )}
    </div>
  );
}
