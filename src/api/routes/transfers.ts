export const transferRoutes = {
  "brains.push": "POST /api/brains/{name}/push",
  "brains.pull": "POST /api/brains/{name}/pull",
  "transfers.secrets": "GET /api/transfers/secrets",
  "transfers.evidence": "GET /api/transfers/evidence",
  "remote.list": "GET /api/remotes",
  "remote.add": "POST /api/remotes name url",
  "remote.remove": "DELETE /api/remotes/{name}",
  // Devices make these, which are no part of the SDK.
  "exchange.digest": "GET /api/exchange/brains/{name}",
  "exchange.release": "POST /api/exchange/brains/{name}/release digest",
  "exchange.recall": "POST /api/exchange/recall",
  "exchange.waiting": "GET /api/exchange/waiting",
} as const;
