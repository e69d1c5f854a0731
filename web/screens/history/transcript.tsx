import { useEffect, useRef, useState } from "react";
import type { Message } from "../../../src/index.js";
import { useMessages } from "../../i18n/index.js";
import { Button } from "../../ui/index.js";
import { messages } from "./messages.js";
import { Turn } from "./turn.js";

const PAGE = 60;
const LEAD_IN = 3;

/** Opens at the first marked message, and shows a long chat a part at a time. */
export function Transcript({
  said,
  marked,
  onOriginals,
}: {
  said: Message[];
  marked: Set<string>;
  onOriginals(id: string): void;
}) {
  const t = useMessages(messages);
  const [start, setStart] = useState(() =>
    Math.max(0, said.findIndex(({ id }) => marked.has(id)) - LEAD_IN),
  );
  const [end, setEnd] = useState(start + PAGE);
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const first = list.current?.querySelector<HTMLElement>("[data-marked]");
    first?.scrollIntoView({ block: "start" });
    first?.focus({ preventScroll: true });
  }, []);
  return (
    <>
      {start > 0 && (
        <Button variant="ghost" onClick={() => setStart(Math.max(0, start - PAGE))}>
          {t.earlier}
        </Button>
      )}
      <ol ref={list} className="history-turns">
        {said.slice(start, end).map((message) => (
          <Turn
            key={message.id}
            onOriginals={onOriginals}
            message={message}
            isMarked={marked.has(message.id)}
          />
        ))}
      </ol>
      {end < said.length && (
        <Button variant="ghost" onClick={() => setEnd(end + PAGE)}>
          {t.later}
        </Button>
      )}
    </>
  );
}
