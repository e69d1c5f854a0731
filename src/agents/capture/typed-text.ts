// No client marks what was pasted into a prompt, so it is told by its shape. In doubt it is left out.

/** People seldom type more than this in one paragraph, or in one message. */
const LONGEST_PARAGRAPH = 700;
const LONGEST_MESSAGE = 1500;
/** Text past this is not even looked at. */
const MOST_READ = 200_000;

const FENCE = /^\s*(```|~~~|""")/;
const OPENING_TAG = /^\s*<([a-z][\w-]*)(?: [^<>]{0,200})?>/i;

/** All that follows one of these is a mail or a document. */
const FOREIGN_START = [
  /^\s*(from|to|subject|sent|de|para|asunto|enviado):\s/i,
  /^\s*(on|el) .{5,120} (wrote|escribió):\s*$/i,
  /^\s*-{2,} ?(original|forwarded|mensaje)/i,
  /^\s*(dear|estimad[oa]s?|(hi|hello|hola) (all|team|everyone|equipo|a todos))\b.{0,40}[,:]\s*$/i,
  /^#{1,6} \S/,
];

/** Words that hand over to someone else's, as in "the vendor wrote:". */
const HANDS_OVER =
  /\b(says?|said|wrote|writes|sent|replied|reads|past(e|ed|ing)|here(['’]s| is| are)|(this|the following) (e-?mail|message|text|doc\w*|comment|ticket)|from (the|their|his|her)|output|got this|summari[sz]e|translate|proofread|dicen?|dijo|escribi[oó]|mand[oó]|pone|te (paso|pego)|este (correo|mensaje|texto)|resume|traduce)(?![\p{L}])[^:.\n]{0,60}:(\s|$)/iu;
const OWN_WORDS =
  /\b(i|we) (\w+ )?(said|say|wrote)\b|\b(rules?|deal|decision|convention|thing)s?:/i;

const NOT_PROSE = [
  /^\s*[>|$%]|^( {4}|\t)/,
  /^\s*(\/\/|\/\*|\*\/|--\s|#|@@|[+-]{3} |at \S+ \(|File ")/,
  /^\s*\[?(\d{4}-\d\d-\d\d[ T])?\d\d:\d\d/,
  /^\W*(npm |\w+ )?(ERR(OR)?|WARN(ING)?|INFO|DEBUG|FATAL|FAIL(ED)?)\b/,
  /^\s*(\w*(Error|Exception|Warning)|error|warning|fatal|hint)(\[\w+\])?:/,
  /[{};]\s*$|^\s*[\w.]+ ?= ?\S|\S+:\d+:\d+|\[Pasted text/,
  // An entry of Acervo's own context or search, copied back in.
  /<\/?stored>|\b(memory|fact|lesson):[a-z][a-z\d]{9}\b/,
];

/** The lines outside code fences and tags. Each block leaves one line that is not prose. */
function outsideBlocks(lines: string[]): string[] {
  let closing: string | undefined;
  return lines.flatMap((line) => {
    if (closing) {
      if (line.includes(closing)) closing = undefined;
      return [];
    }
    const tag = OPENING_TAG.exec(line)?.[1];
    const end = FENCE.exec(line)?.[1] ?? (tag && `</${tag}>`);
    if (!end) return [line];
    if (!line.trimStart().includes(end, 3)) closing = end;
    return [">"];
  });
}

const isProse = (line: string) =>
  line.length <= LONGEST_PARAGRAPH && !NOT_PROSE.some((shape) => shape.test(line));

function beforeForeignText(lines: string[]): string[] {
  for (const [at, line] of lines.entries()) {
    if (FOREIGN_START.some((shape) => shape.test(line))) return lines.slice(0, at);
    const handover = isProse(line) && !OWN_WORDS.test(line) && HANDS_OVER.exec(line);
    if (!handover) continue;
    const next = [line.slice(handover.index + handover[0].length), ...lines.slice(at + 1)];
    // Code and logs show where they end, and the person may go on after them. Prose does not.
    const pasted = next.find((one) => one.trim()) ?? "";
    if (isProse(pasted)) return [...lines.slice(0, at), line.slice(0, handover.index)];
  }
  return lines;
}

/** The lines of a prompt that the person seems to have typed. */
export function typedLines(prompt: string): string[] {
  // What follows a slash command is that command's input.
  if (/^\/[\w:-]+(\s|$)/.test(prompt)) return [];
  const lines = beforeForeignText(outsideBlocks(prompt.slice(0, MOST_READ).split("\n")));
  const paragraphs = lines
    .map((line) => (line.trim() ? line : ""))
    .join("\n")
    .split(/\n{2,}/)
    .map((paragraph) => {
      const all = paragraph.split("\n");
      const [first, last] = [
        all.findIndex((one) => !isProse(one)),
        all.findLastIndex((one) => !isProse(one)),
      ];
      // A plain line between two of a log is the log's.
      return all.filter((_, at) => at < first || at > last);
    });
  const length = (some: string[]) => some.join("\n").length;
  const kept = length(paragraphs.flat()) > LONGEST_MESSAGE ? paragraphs.slice(0, 1) : paragraphs;
  return kept.filter((paragraph) => length(paragraph) <= LONGEST_PARAGRAPH).flat();
}
