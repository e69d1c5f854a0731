import { type KeyboardEvent, useState } from "react";
import type { NoteFolder } from "../../../src/index.js";
import { fold } from "../../i18n/fold.js";
import { useMessages } from "../../i18n/index.js";
import { SearchField } from "../../ui/index.js";
import { DraftList } from "./editor/draft-list.js";
import { messages } from "./messages.js";
import { Branch, Rows } from "./note-tree.js";

const notesIn = (folder: NoteFolder): NoteFolder["notes"] => [
  ...folder.notes,
  ...folder.folders.flatMap(notesIn),
];

function walk(event: KeyboardEvent<HTMLElement>) {
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>("input, .notes-row")];
  const row = event.target as HTMLElement;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const toggleKey = row.ariaExpanded === "true" ? "ArrowLeft" : "ArrowRight";
  if (row.ariaExpanded !== null && event.key === toggleKey) row.click();
  if (!step) return;
  event.preventDefault();
  rows[rows.indexOf(row) + step]?.focus();
}

export function NoteBrowser({ brains }: { brains: NoteFolder[] }) {
  const t = useMessages(messages);
  const [filter, setFilter] = useState("");
  const wanted = fold(filter.trim());
  const matches = (wanted ? brains : []).flatMap((brain) =>
    notesIn(brain)
      .filter(({ title }) => fold(title).includes(wanted))
      .map((note) => ({ ...note, place: brain.name })),
  );
  return (
    <nav className="notes-tree stack tight" aria-label={t.files} onKeyDown={walk}>
      <SearchField label={t.filter} value={filter} onChange={setFilter} />
      <DraftList kind="note" />
      {wanted && <Rows notes={matches} />}
      {wanted && matches.length === 0 && <p className="muted small">{t.noMatch}</p>}
      <ul hidden={wanted !== ""}>
        {brains.map((brain) => (
          <Branch key={brain.name} folder={brain} startsOpen />
        ))}
      </ul>
    </nav>
  );
}
