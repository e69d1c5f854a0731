import { LoaderCircle } from "lucide-react";
import { useEffect, useState } from "react";
import { api, refetchLive } from "../api.js";
import { useFormat, useMessages } from "../i18n/index.js";
import { ProgressBar, toast } from "../ui/index.js";
import { messages } from "./messages.js";

type LiveEvent = Parameters<Parameters<typeof api.events>[0]>[0];
type Work = Extract<LiveEvent, { type: "progress" }>;

const RECONNECT_MS = 2000;
/** Work that failed sends no last report. */
const SILENCE_MS = 20_000;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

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
      await pause(250);
    }
    running = false;
  };
}

function useLiveEvents() {
  const [work, setWork] = useState<Work>();
  const [connected, setConnected] = useState(true);
  useEffect(() => {
    const stop = new AbortController();
    const refetch = refetcher();
    function onEvent(event: LiveEvent) {
      if (event.type === "changed") void refetch();
      if (event.type === "notice") toast(event.message);
      if (event.type === "progress") setWork(event.done < event.total ? event : undefined);
    }
    async function listen() {
      const lost = () => setConnected(false);
      while (!stop.signal.aborted) {
        await api.events(onEvent, stop.signal).catch(lost);
        await pause(RECONNECT_MS);
        await api.brains.list().then(() => {
          setConnected(true);
          void refetch();
        }, lost);
      }
    }
    void listen();
    return () => stop.abort();
  }, []);
  useEffect(() => {
    if (!work) return;
    const timer = setTimeout(() => setWork(undefined), SILENCE_MS);
    return () => clearTimeout(timer);
  }, [work]);
  return { work, connected };
}

/** Keeps every screen current, and shows long work and a lost connection. */
export function LiveStrip() {
  const t = useMessages(messages);
  const format = useFormat();
  const { work, connected } = useLiveEvents();
  if (!connected) {
    return (
      <div className="strip tone-warning" role="status">
        <LoaderCircle className="spin" />
        {t.reconnecting}
      </div>
    );
  }
  if (!work) return null;
  return (
    <div className="strip">
      <span className="truncate" role="status">
        {work.task}
      </span>
      <ProgressBar label={work.task} done={work.done} total={work.total} />
      <span className="count">{format.percent(work.done / work.total)}</span>
    </div>
  );
}
