// Apart from schemas.ts, so that a search does not build them.
export {
  actionInput,
  factInput,
  memoryChanges,
  memoryInput,
} from "../../content/records/record-input.js";
