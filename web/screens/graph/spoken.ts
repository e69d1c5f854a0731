/** `WORKS_AT` is "works at". */
export const spoken = (type: string) => type.replaceAll("_", " ").toLowerCase();
