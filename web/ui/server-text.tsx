import type { NextStep } from "../../src/index.js";
import { useWords } from "../i18n/index.js";
import { wayFor } from "../i18n/next-step.js";
import { useServerWords } from "../i18n/server-words.js";
import { useMe } from "../me.js";
import { language } from "../preferences.js";
import { Link } from "../router.js";
import { useStore } from "../store.js";
import { Title } from "./titles.js";

const REF = /\b((?:memory|fact|lesson|run|action|task|proposal|note|article):[a-z][a-z\d]{9})\b/;

/** A text with each ref in it named by its title. */
export function WithTitles({ text }: { text: string }) {
  let offset = 0;
  return text.split(REF).map((part, index) => {
    offset += part.length + 1;
    return index % 2 ? (
      <q key={offset}>
        <Title of={part} />
      </q>
    ) : (
      part
    );
  });
}

function WithCode({ text }: { text: string }) {
  let offset = 0;
  return text.split(/`([^`]+)`/).map((part, index) => {
    offset += part.length + 1;
    return index % 2 ? <code key={offset}>{part}</code> : <WithTitles key={offset} text={part} />;
  });
}

/** An item's title, which Acervo itself words for a proposal. */
export function GeneratedTitle({ item }: { item: { type: string; title: string } }) {
  return item.type === "proposal" ? <ServerText text={item.title} /> : item.title;
}

function Step({ next }: { next: NextStep }) {
  const words = useWords();
  const lang = useStore(language);
  const me = useMe();
  const way = wayFor(next);
  if (!way) return null;
  const { place, command } = way;
  if (command) return <WithCode text={`${way[lang]} \`${command}\`.`} />;
  if (!place) return way[lang];
  if (place.needs && !me[place.needs]) return words.askAbout(place[lang]);
  return (
    <>
      {way[lang]}{" "}
      <Link className="link" href={place.href}>
        {place[lang]}
      </Link>
      .
    </>
  );
}

/** The server's words in the reader's language, and then their `next` step. */
export function ServerText({ text = "", next }: { text?: string; next?: NextStep }) {
  const translate = useServerWords();
  return (
    <>
      <WithCode text={translate(`${text} ${next?.advice ?? ""}`.trim())} />
      {next && (
        <>
          {" "}
          <Step next={next} />
        </>
      )}
    </>
  );
}
