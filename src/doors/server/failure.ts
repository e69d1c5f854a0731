import { AcervoError, type ErrorCode, failureOf } from "../../errors.js";
import type { Hint } from "../../next-step.js";

export const statusOf: Record<ErrorCode, number> = {
  invalid_input: 400,
  not_permitted: 403,
  not_found: 404,
  conflict: 409,
  unexpected: 500,
  configuration: 503,
};

/** A failure that HTTP has a more exact status for than its code gives. */
export class HttpError extends AcervoError {
  readonly status: number;
  readonly headers: Record<string, string>;

  constructor(status: number, code: ErrorCode, message: string, hint: Hint, headers = {}) {
    super(code, message, hint);
    this.status = status;
    this.headers = headers;
  }
}

export function tooLarge(limit: string): HttpError {
  const hint = "Send less at a time. Nothing was changed.";
  return new HttpError(413, "invalid_input", `The request is over the limit of ${limit}.`, hint);
}

export const errorBody = (thrown: unknown) => ({ error: failureOf(thrown) });

export function failureResponse(thrown: unknown): Response {
  const body = errorBody(thrown);
  const status = thrown instanceof HttpError ? thrown.status : statusOf[body.error.code];
  const headers = new Headers(thrown instanceof HttpError ? thrown.headers : {});
  if (status === 401) headers.set("www-authenticate", "Bearer");
  return Response.json(body, { status, headers });
}
