import type { ImportGuess } from "../../../../src/index.js";
import { useMessages } from "../../../i18n/index.js";
import { Button, ShowMore, useReveal } from "../../../ui/index.js";
import { messages } from "./messages.js";

interface Props {
  guesses: ImportGuess[];
  busy: boolean;
  /** Gets the files whose values are to be kept, or true for all. */
  onKeep(paths: string[] | true): void;
}

/** The lines in which a value only looked like a secret, file by file. */
export function GuessList({ guesses, busy, onKeep }: Props) {
  const t = useMessages(messages);
  const paths = [...new Set(guesses.map(({ path }) => path))];
  const shown = useReveal(paths);
  if (paths.length === 0) return null;
  return (
    <section className="stack tight">
      <h3>{t.guesses}</h3>
      <p className="muted small">{t.guessesBody}</p>
      <ul className="import-remarks small">
        {shown.items.map((path) => (
          <li key={path} className="stack tight">
            <div className="row between">
              <strong>{path}</strong>
              <Button size="small" busy={busy} onClick={() => onKeep([path])}>
                {t.keepOriginal}
              </Button>
            </div>
            {guesses
              .filter((guess) => guess.path === path)
              .map(({ text }, index) => (
                <code key={index}>{text}</code>
              ))}
          </li>
        ))}
      </ul>
      <ShowMore query={shown} />
      {paths.length > 1 && (
        <Button busy={busy} onClick={() => onKeep(true)}>
          {t.keepOriginals}
        </Button>
      )}
    </section>
  );
}
