import type { NextStep } from "../../src/index.js";
import { useWords } from "../i18n/index.js";
import { wayFor } from "../i18n/next-step.js";
import { useMe } from "../me.js";
import { language } from "../preferences.js";
import { Link } from "../router.js";
import { useStore } from "../store.js";

function WithCode({ text }: { text: string }) {
  let offset = 0;
  return text.split(/`([^`]+)`/).map((part, index) => {
    offset += part.length + 1;
    return index % 2 ? <code key={offset}>{part}</code> : part;
  });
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

/** An error, warning or check in the server's words, and then its `next` step in the app's. */
export function ServerText({ text = "", next }: { text?: string; next?: NextStep }) {
  return (
    <>
      <WithCode text={`${text} ${next?.advice ?? ""}`.trim()} /> {next && <Step next={next} />}
    </>
  );
}
