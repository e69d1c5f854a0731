const REQUIRED = " (required)";

export const input = (owner, name, required) => `${owner}: ${name}${required ? REQUIRED : ""}`;
export const isRequired = (line) => line.endsWith(REQUIRED);
export const nameOf = (line) => line.replace(REQUIRED, "");
export const ownerOf = (line) => line.slice(0, line.lastIndexOf(": "));
