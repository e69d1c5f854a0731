import { sparse } from "./samples.js";

export const transcripts = {
  transcriptEntryBytes({ acervo, limit, refused }) {
    const path = sparse("a.jsonl", 6 * limit, '{}\n{"type":"user","text":"');
    return refused(() => acervo.history.import(path));
  },
};
