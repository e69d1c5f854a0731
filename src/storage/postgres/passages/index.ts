export { PostgresPassageReader } from "./reader.js";
export { passageSchema } from "./schema.js";
export { PostgresPassageWriter } from "./writer.js";
