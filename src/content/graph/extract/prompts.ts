import { ONLY_DATA } from "../../../models/chat-data.js";

export const EXTRACT = `You build a knowledge graph from a document. ${ONLY_DATA}
List the people, organizations, places, products, technologies, events and concepts that it names, and the relationships that it states between them.
Spell each name exactly as the document does. Use nothing that you know from elsewhere. Write each description as one sentence, in the document's language.
Reply with one JSON object and nothing else. Its lists may be empty:
{"entities": [{"name": "…", "type": "PERSON", "description": "…"}], "relationships": [{"source": "…", "target": "…", "type": "WORKS_AT", "description": "…"}]}`;

export const REPORT = `You write a report on one community of a knowledge graph. ${ONLY_DATA}
Say what its entities have in common, which matter most, and how they are related. Use only what is given, and write in its language.
Reply with one JSON object and nothing else:
{"title": "a few words", "report": "at most 200 words"}`;
