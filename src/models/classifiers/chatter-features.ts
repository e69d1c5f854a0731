import { fold } from "../../text/fold.js";

/** A text shows its kind at the start, and this bounds the work. */
const READ = 600;

const anyOf = (phrases: string, before = "\\b") =>
  new RegExp(`${before}(?:${phrases.trim().split(/,\s+/).join("|")})\\b`);
const opensWith = (phrases: string) => anyOf(phrases, "^\\W*");

/** Marks of tense, time and obligation in English and Spanish, without accents. None names a topic. */
const CUES = {
  moment: anyOf(`right now, just now, at the moment, so far, for now, yet, still, about to, halfway,
    half, in progress, ahora mismo, por ahora, todavia, aun, siguen?, a punto de, mitad, a medias`),
  today: anyOf(`today, tonight, tomorrow, earlier, later, this (?:morning|afternoon|evening),
    hoy, luego, esta (?:manana|tarde), un rato, un momento`),
  thisWork:
    anyOf(`session, chat, task, this (?:run|time|pass|one|branch), (?:last|latest) (?:edit|change|run),
    sesion, tarea, esta (?:vez|ocasion|ejecucion), ultim[oa] (?:cambio|edicion)`),
  again: anyOf("again, re-?ran, once more, restarted, otra vez, de nuevo, volvi, reinicie"),
  just: anyOf("just, acabo de, acaba de, recien"),
  self: anyOf("i, my, mine, me, mi, mia, estoy, voy, he (?:\\w+[ai]do), tengo, llevo"),
  team: anyOf("we, our, team, \\w{3,}(?:amos|emos|imos), equipo"),
  user: anyOf("user, usuari[oa]"),
  opensPast: opensWith(`\\w{2,}ed, ran, read, wrote, took, sent, made, had, went, left, spent, gave,
    \\w{3,}[ai]d[oa]s?, hice, puse`),
  opensOngoing: opensWith("\\w{2,}ing, \\w+(?:ando|iendo), currently, estoy, voy"),
  looked:
    anyOf(`look(?:ed|ing), check(?:ed|ing), skimmed, viewed, opened, reading, reviewed, waiting,
    searched, printed, mire, mirando, revis(?:e|ando|ado), repas\\w+, vistazo, lei, esperando, busque`),
  outcome: anyOf(`done, finished, completed?, fine, ok, green, pass(?:es|ed), clean, looks?, seems?,
    nothing, no (?:errors|changes|problems?|conflicts), listo, hecho, termin\\w+, bien, nada, parece,
    sin (?:errores|problemas?|conflictos|cambios|novedades)`),
  slight:
    anyOf(`typos?, quick(?:ly)?, briefly, small, minor, trivial, a few, a couple, a bit, temporary,
    scratch, unused, erratas?, rapid[oa], un par, un poco, menor`),
  courtesy: anyOf(
    "thanks, thank you, hello, good morning, great, gracias, hola, buenos dias, vale",
  ),
  obligation:
    anyOf(`must, should, always, never, ha(?:s|ve) to, needs?, do not, don't, may not, avoid,
    requires?d?, siempre, nunca, deben?, hay que, no se, no pueden?, necesitan?, requieren?`),
  habit: anyOf(`every, each, all, any, only, per, daily, nightly, weekly, monthly, defaults?,
    cada, tod[oa]s, solo, por defecto`),
  limit: anyOf(
    "at (?:most|least), limit(?:ed)?, minimum, maximum, capped, limite, minim[oa], maxim[oa]",
  ),
  choice: anyOf(`decided, decision, agreed, chose, prefers?, wants?, (?:dis)?likes, hates,
    decid\\w+, acord\\w+, eligio, prefier\\w+, quieren?, gusta`),
  change: anyOf(`no longer, any ?more, instead, replace[ds], migrated, upgraded, from now on, as of,
    (?:moved|switched|raised|changed|went|extended) (?:\\S+ ){0,4}(?:to|from), (?:is|are) now,
    ya no, a partir de, desde, en (?:vez|lugar) de, sustitu\\w+, migramos, pasa a, pasan a`),
  contrast: /, (?:not|never|no|nunca) /,
  reason: anyOf("because, since, so, porque, asi que, ya que"),
  use: anyOf(
    "uses?, lives?, goes, go, comes?, means, usan?, usamos, van, llevan?, se \\w+(?:an|en)",
  ),
  passive: anyOf("(?:is|are) (?:\\w+ed|kept|written|built|sent)"),
  date: anyOf(`(?:mon|tues|wednes|thurs|fri|satur|sun)days?, january, february, march, april, june, july,
    august, (?:septem|octo|novem|decem)ber, lunes, martes, miercoles, jueves, viernes, enero, febrero,
    marzo, abril, mayo, junio, julio, agosto, (?:septiem|octu|noviem|diciem)bre, 20\\d\\d`),
  digit: /\d/,
};

/** Only common words get a weight, and a small one, as a rare word names a topic. */
export const training = { penalty: 2.5, vectorGain: 13, fewestExamples: 8 };

export function featuresOf(text: string): string[] {
  const folded = fold(text.slice(0, READ)).replaceAll("’", "'");
  const cues = Object.entries(CUES).flatMap(([name, cue]) => (cue.test(folded) ? [name] : []));
  const words = folded.match(/\w+|[`:;/(]/g) ?? [];
  return [...cues, ...words.map((word) => `word ${word}`)];
}
