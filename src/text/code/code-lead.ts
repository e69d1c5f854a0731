/** What goes before a chunk of code: its path and, on a second line, the names that it defines. */
export const codeLead = (path: string, names: string[]) => `${path}\n${names.join(" ")}\n`;

/** None for prose, whose lead is one line. */
export const namesInLead = (lead: string): string[] => lead.split("\n")[1]?.match(/\S+/g) ?? [];
