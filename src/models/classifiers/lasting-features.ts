import { fold } from "../../text/fold.js";

const anywhere = (...words: string[]) => new RegExp(`\\b(${words.join("|")})\\b`);
const LEAD = "(?:(?:ok|okay|and|also|now|so|please|pls|can you|vale|y|ahora|porfa)[, ]+)*";
const opening = (...words: string[]) => new RegExp(`^${LEAD}(${words.join("|")})\\b`);

/** Each is English and then Spanish, in lower case with no accents or apostrophes. */
const cues = {
  always: anywhere("always|never(?! mind)|ever", "siempre|nunca|jamas"),
  opensWithAlways: opening("always|never(?! mind)", "siempre|nunca|jamas"),
  henceforth: anywhere(
    "from (now|here|today|this \\w+) on|going forward|(in|for)( the)? future|next time|as of|for good",
    "a partir de|en adelante|desde (hoy|ya|ahora)|la proxima",
  ),
  eachTime: anywhere(
    "whenever|(every|each|any) time|when(ever)? you|before (any|every|you)",
    "cada vez|antes de cada|cuando \\w+[ae]s",
  ),
  universal: anywhere(
    "every|each|any|anything|everything|everywhere|all|nothing|nobody",
    "cada|cualquier|tod[oa]s?|ningun[oa]?|nada de",
  ),
  rule: anywhere(
    "rule|policy|convention|standard|mandatory|banned|forbidden|off limits|by default|in general|generally",
    "regla|norma|convencion|politica|obligatori[oa]|prohibid[oa]|por defecto|en general",
  ),
  obligation: anywhere("must|ha(s|ve) to|needs?|should", "deben?|tienen? que|hay que|necesitan?"),
  decided: anywhere(
    "decided|decision|agreed|settled?|chose|picked|final|(going|went|go|sticking) with|signed off|ruled out",
    "decid\\w+|acorda\\w+|quedamos|queda|eligi\\w+|elegimos|descarta\\w+|vamos con|aprob\\w+|al final",
  ),
  changed: anywhere(
    "no longer|any ?more|switched|moved to|replaced|dropp(ed|ing)|deprecated|retired",
    "ya no|pasamos|migramos|cambiamos|dejamos de",
  ),
  preference: anywhere(
    "prefers?|preference|rather|i (dont )?like|hate|cant stand|fan of|favou?r",
    "prefier[oe]n?|me gustan?|odio|no soporto",
  ),
  weDo: anywhere(
    "we (dont |do not |only |always |never )?(use|do|keep|run|write|call|say|deploy|store|ship|treat)",
    "usamos|hacemos|guardamos|decimos|escribimos|llamamos|se usan?",
  ),
  we: anywhere("we|were|weve|our", "nosotros|nuestr[oa]s?|\\w{2,}[aei]mos"),
  inProject: anywhere(
    "here|(this|the whole) (repo|project|codebase|team)|across",
    "aqui|aca|este (repo|proyecto|equipo)",
  ),
  remember: anywhere(
    "remember(?! to)|keep in mind|for the record|fyi|heads up|so you know|note",
    "recuerda que|ten en cuenta|ojo|que conste|apunta|lo sepas",
  ),
  contrast: /, (not|never|no|nunca) \w|\b(instead of|rather than|en vez de|y no)\b/,
  saidBefore: anywhere("told you|i said|you keep|stop \\w+ing", "te lo dije|te he dicho|deja de"),
  opensWithNo: opening("no+(?=[,.])|no no|nope|nah|wrong|actually", "que no|nop|en realidad"),
  prohibition: opening("dont|do not|avoid", "no \\w+[ae]s|evita"),
  temporary: anywhere(
    "for now|yet|today|todays|tomorrow|tonight|this (once|time|one|task|case|pr|session)|temporar\\w+",
    "the (moment|time being)|right now|until|while",
    "por ahora|de momento|el momento|todavia|aun|hoy|manana|esta vez|este (caso|pr)|temporal\\w*|mientras|hasta que",
  ),
  pointing: anywhere("this|that|these|those|it", "es[eao]|est[eao]|es[ao]s"),
  request: opening(
    "add|fix|run|make|write|update|remove|delete|change|rename|move|show|check|look|try|open|create",
    "draft|find|list|explain|give|put|set|revert|deploy|commit|refactor|send|lets|i need",
    "anade|arregla|haz|escribe|actualiza|quita|borra|cambia|mira|revisa|busca|pon|dame|crea|vamos a|necesito",
  ),
  question: opening(
    "what|whats|why|how|where|which|(do|did|should|can|could|are) (we|you|i)|is (there|it)|any idea",
    "cual|como|donde|por que|puedes|sabes",
  ),
  doubt: anywhere(
    "maybe|perhaps|might|could|wonder\\w*|not sure|think(ing)?|havent|looks like|seems",
    "quizas?|igual|a lo mejor|tal vez|no se si|creo|parece|pensando|deberiamos",
  ),
  trouble: anywhere(
    "fail\\w*|crash\\w*|broken?|error|bug|slow|down|still|again|works",
    "falla\\w*|cuelga|roto|caido|lento|sigue|funciona",
  ),
  recent: anywhere("yesterday|this morning|last night|just|i \\w+ed", "ayer|anoche|acabo de"),
  courtesy: anywhere("thanks?|sorry|great|nice|perfect|lol", "gracias|perdon|genial|perfecto"),
};

const SHORT = 4;
const LONG = 9;

/** The signs that a sentence does, or does not, state something that outlasts its chat. */
export function featuresOf(text: string): string[] {
  const plain = fold(text).replace(/['’]/g, "").trim();
  const words = plain.split(/\s+/).length;
  return [
    ...Object.entries(cues).flatMap(([name, cue]) => (cue.test(plain) ? name : [])),
    ...(words <= SHORT ? ["short"] : []),
    ...(words >= LONG ? ["long"] : []),
  ];
}
