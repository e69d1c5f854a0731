import { adviceFor } from "../i18n/advice.js";
import { useWords } from "../i18n/index.js";
import { useMe } from "../me.js";
import { language } from "../preferences.js";
import { useStore } from "../store.js";

function WithCode({ text }: { text: string }) {
  let offset = 0;
  return text.split(/`([^`]+)`/).map((part, index) => {
    offset += part.length + 1;
    return index % 2 ? <code key={offset}>{part}</code> : part;
  });
}

/** An error, warning or check in the server's words, pointing to a screen in place of a command. */
export function ServerText({ text: said }: { text: string }) {
  const words = useWords();
  const lang = useStore(language);
  const me = useMe();
  const { text, place } = adviceFor(said);
  const pointTo = !place?.needs || me[place.needs] ? words.seePlace : words.askAbout;
  return (
    <>
      <WithCode text={text} /> {place && pointTo(place[lang])}
    </>
  );
}
