import { Brain, ChevronRight, FileText, Folder } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { NoteFolder } from "../../../src/index.js";
import { useMessages } from "../../i18n/index.js";
import { href, Link, useParams } from "../../router.js";
import { Badge } from "../../ui/index.js";
import { messages } from "./messages.js";

const PAGE = 100;

type Note = NoteFolder["notes"][number] & { place?: string };

const holds = (folder: NoteFolder, ref: string | undefined): boolean =>
  folder.notes.some((note) => note.ref === ref) || folder.folders.some((each) => holds(each, ref));

function NoteRow({ note }: { note: Note }) {
  const t = useMessages(messages);
  const { ref, view } = useParams();
  return (
    <li>
      <Link
        className="notes-row"
        href={href("/notes", { ref: note.ref, view })}
        aria-current={note.ref === ref || undefined}
        title={note.title}
      >
        <FileText />
        <span className="truncate grow">{note.title}</span>
        {note.status === "proposed" && <Badge tone="accent">{t.proposed}</Badge>}
        {note.place && <span className="muted small">{note.place}</span>}
      </Link>
    </li>
  );
}

/** The contents of a folder, a page at a time, and always the open note. */
export function Rows({ folders = [], notes }: { folders?: NoteFolder[]; notes: Note[] }) {
  const t = useMessages(messages);
  const { ref } = useParams();
  const [limit, setLimit] = useState(PAGE);
  const rows: [row: ReactNode, isOpen: boolean][] = [
    ...folders.map((each): [ReactNode, boolean] => [
      <Branch key={each.category} folder={each} />,
      holds(each, ref),
    ]),
    ...notes.map((each): [ReactNode, boolean] => [
      <NoteRow key={each.path} note={each} />,
      each.ref === ref,
    ]),
  ];
  const shown = rows.filter(([, isOpen], index) => index < limit || isOpen);
  return (
    <ul>
      {shown.map(([row]) => row)}
      {shown.length < rows.length && (
        <li>
          <button type="button" className="notes-row muted" onClick={() => setLimit(limit + PAGE)}>
            {t.more(Math.min(PAGE, rows.length - shown.length))}
          </button>
        </li>
      )}
    </ul>
  );
}

export function Branch({
  folder,
  startsOpen = false,
}: {
  folder: NoteFolder;
  startsOpen?: boolean;
}) {
  const hasOpenNote = holds(folder, useParams().ref);
  const [open, setOpen] = useState(startsOpen || hasOpenNote);
  useEffect(() => {
    if (hasOpenNote) setOpen(true);
  }, [hasOpenNote]);
  const isBrain = folder.category === "";
  return (
    <li className={isBrain ? "notes-brain" : undefined}>
      <button
        type="button"
        className="notes-row"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <ChevronRight className="notes-chevron" />
        {isBrain ? <Brain /> : <Folder />}
        <span className="truncate grow">{folder.name}</span>
        <span className="muted small">{folder.total}</span>
      </button>
      {open && <Rows folders={folder.folders} notes={folder.notes} />}
    </li>
  );
}
