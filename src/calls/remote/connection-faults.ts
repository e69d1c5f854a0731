import { systemCode } from "../../errors.js";
import { ApiError } from "../http/transport.js";

interface Server {
  name: string;
  url: string;
}

const fault = ({ name }: Server, cause: string, hint: string, error?: unknown) =>
  new ApiError(0, "configuration", `The remote "${name}" ${cause}.`, hint, error);

const checkItIsUp = ({ url }: Server) => `Check that ${url} is up, and try again.`;

export const timedOut = (server: Server, error: unknown) =>
  fault(server, "did not answer in time", checkItIsUp(server), error);

/** Why no reply came. */
export function unreachable(server: Server, error: unknown): ApiError {
  const code = systemCode(error) ?? "";
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
    const hint =
      "Check the address and the certificate. To trust your own authority, set NODE_EXTRA_CA_CERTS to its file.";
    return fault(server, `has a certificate that is not trusted (${code})`, hint, error);
  }
  if (code === "EPROTO" || code.startsWith("ERR_SSL_")) {
    const hint = "Acervo speaks plain http, so https needs a proxy in front. Check the port.";
    return fault(server, "does not speak https", hint, error);
  }
  return fault(server, "cannot be reached", checkItIsUp(server), error);
}

/** A failure that the reply does not explain. Acervo's own are JSON, so any other is a proxy's. */
export function unexplained(server: Server, { status, headers }: Response): ApiError | undefined {
  if (status < 300) return undefined;
  if (status < 400) {
    const cause = "answered with a redirect, which is never followed";
    return fault(server, cause, "Add its final address.");
  }
  if (headers.get("content-type")?.includes("json")) return undefined;
  if (status === 413) {
    const hint = "Raise the limit on a request's size in the proxy in front of it.";
    return fault(server, "refused the request as too large", hint);
  }
  return fault(server, `answered with status ${status}`, checkItIsUp(server));
}

export function tokenRefused({ name, url }: Server): ApiError {
  const hint = {
    step: "add-remote",
    subject: `${name} ${url}`,
    advice: "Get a new token or sign-in link.",
  } as const;
  return new ApiError(401, "not_permitted", `The remote "${name}" refused the token.`, hint);
}
