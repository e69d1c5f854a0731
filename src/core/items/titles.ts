const TITLE_LENGTH = 80;

/** The title of a text that was given none: its first line, cut at a word if it is long. */
export function titleFrom(text: string): string {
  const line =
    /\S.{0,400}/u
      .exec(text)?.[0]
      .replace(/^#+\s+/, "")
      .trim() ?? "";
  const characters = [...line];
  if (characters.length <= TITLE_LENGTH) return line;
  const cut = characters.slice(0, TITLE_LENGTH).join("");
  const lastSpace = cut.lastIndexOf(" ");
  return `${lastSpace > TITLE_LENGTH / 2 ? cut.slice(0, lastSpace) : cut}…`;
}

/** Whether the title says something that the text does not begin with. */
export const hasOwnTitle = (item: { title: string; text: string }) =>
  item.title !== titleFrom(item.text);
