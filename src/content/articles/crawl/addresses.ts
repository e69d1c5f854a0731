import { lookup } from "node:dns";
import type { LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { AcervoError } from "../../../errors.js";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** False for loopback, private, link-local, reserved and tunnelled addresses, and for non-addresses. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  return address.range() === "unicast" && (address.kind() === "ipv4" || address.match(GLOBAL_IPV6));
}

export const privateAddress = (host: string) =>
  new AcervoError(
    "not_permitted",
    `${host} is a private address, and this crawl may reach only public ones.`,
    {
      step: "terminal",
      subject: "config set crawl.allowPrivate true",
      advice: "The owner can allow them.",
    },
  );

/** The socket connects to the very addresses checked here, so a name cannot change in between. */
export const publicLookup: LookupFunction = (host, options, done) => {
  lookup(host, { ...options, all: true }, (error, addresses) => {
    const first = addresses?.[0];
    if (error || !first) done(error, []);
    else if (!addresses.every(({ address }) => isPublicAddress(address))) {
      done(privateAddress(host), []);
    } else if (options.all) done(null, addresses);
    else done(null, first.address, first.family);
  });
};
