import type { servedCalls } from "../../calls/catalogue/index.js";
import type { ServerEvent } from "../../calls/http/events.js";
import type { Methods } from "../../calls/signatures.js";
import type { Failure as Failed } from "../../errors.js";

// scripts/build-replies.js turns these types into the JSON Schemas of the OpenAPI file.

export type Calls = Methods<typeof servedCalls>;

export type { ServerEvent };

export interface Failure {
  error: Failed;
}
