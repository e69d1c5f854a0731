import { useEffect, useRef, useState } from "react";
import type { ImportReport, Progress } from "../../../../src/index.js";
import { api, useAction } from "../../../api.js";
import { useMessages } from "../../../i18n/index.js";
import { toast } from "../../../ui/index.js";
import { messages } from "./messages.js";

/** Runs an import and follows the tasks named. If its dialog is closed, a toast gives the end. */
export function useImport(task: RegExp, run: () => Promise<ImportReport>) {
  const t = useMessages(messages);
  const [progress, setProgress] = useState<Progress>();
  const shown = useRef(true);
  useEffect(() => {
    shown.current = true;
    return () => {
      shown.current = false;
    };
  }, []);

  async function follow() {
    const stop = new AbortController();
    setProgress(undefined);
    api
      .events(
        (event) => event.type === "progress" && task.test(event.task) && setProgress(event),
        stop.signal,
      )
      .catch(toast.error);
    return run().finally(() => stop.abort());
  }

  const action = useAction(follow, {
    onSuccess: ({ imported, skipped }) =>
      shown.current || toast(t.summary(imported, skipped.length)),
    onError: (error) => shown.current || toast.error(error),
  });
  return { action, progress };
}
