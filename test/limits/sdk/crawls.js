import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { mock } from "node:test";
import { gzipSync } from "node:zlib";

const page = (path, links = []) =>
  `<nav>${links.map((to) => `<a href="${to}"></a>`).join("")}</nav><main>At ${path}</main>`;
const numbered = (length, name) => Array.from({ length }, (_, n) => name(n));

/** Small on the wire, since gzip streams may follow one another. */
const megabytes = (count) => Buffer.concat(Array(count).fill(gzipSync(Buffer.alloc(1e6, "a"))));
const expanding = () => megabytes(1500);

function endless(response) {
  const chunk = Buffer.alloc(1e6, "a");
  response.on("drain", () => response.write(chunk)).write(chunk);
}

/** Crawls a site on loopback. `answer` gives a path's body, or a function that writes it. */
async function crawl(acervo, answer, options) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    const body = answer(url);
    if (typeof body === "function") body(response);
    else response.writeHead(body === undefined ? 404 : 200).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    const url = `http://127.0.0.1:${server.address().port}`;
    return { asked, ...(await acervo.kb.crawl("web", url, { rate: 1000, ...options })) };
  } finally {
    server.close().closeAllConnections();
  }
}

function pageSkipped(body) {
  return async ({ acervo, limit }) => {
    const site = { "/": page("/", ["/large"]), "/large": body() };
    const { skipped } = await crawl(acervo, (path) => site[path], { maxBytes: limit });
    return skipped[0].reason;
  };
}

function sitemapSkipped(body) {
  return async ({ acervo }) => {
    const site = { "/": page("/"), "/robots.txt": "Sitemap: /large", "/large": body() };
    return (await crawl(acervo, (path) => site[path])).warnings[0];
  };
}

const robotsRefused =
  (body) =>
  ({ acervo, refused }) =>
    refused(() => crawl(acervo, body));

const attempts = {
  "robotsBytes, without end": robotsRefused(() => endless),
  "robotsBytes, expanded": robotsRefused(expanding),
  "markupBytes, of a page without end": pageSkipped(() => endless),
  "markupBytes, of a page expanded": pageSkipped(expanding),
  "sitemapBytes, without end": sitemapSkipped(() => endless),
  "sitemapBytes, expanded": sitemapSkipped(expanding),

  async sitemaps({ acervo, limit, over }) {
    const robots = numbered(over, (n) => `Sitemap: /map${n}`).join("\n");
    const site = { "/": page("/"), "/robots.txt": robots };
    const { asked, warnings } = await crawl(acervo, (path) => site[path] ?? "<urlset/>");
    assert.equal(asked.filter((path) => path.startsWith("/map")).length, limit);
    return warnings[0];
  },

  async crawlLinks({ acervo, limit }) {
    const lists = numbered(20, (n) => `/${n}`);
    const site = { "/": () => page("/", lists) };
    for (const list of lists) {
      site[list] = () =>
        page(
          list,
          numbered(limit / lists.length, (n) => `${list}/${n}`),
        );
    }
    const { warnings } = await crawl(acervo, (path) => site[path]?.(), { maxDepth: 1 });
    assert.match(warnings.at(-1), new RegExp(`not followed \\(${limit - lists.length - 1}\\)`));
    return warnings[0];
  },

  async fetchSeconds({ acervo, limit }) {
    let deadline;
    const timeout = mock.method(AbortSignal, "timeout", () => {
      deadline = new AbortController();
      return deadline.signal;
    });
    const stall = (response) => response.write("The start", () => deadline.abort());
    const site = { "/": page("/", ["/slow"]), "/slow": stall };
    const { skipped } = await crawl(acervo, (path) => site[path]);
    assert.deepEqual(timeout.mock.calls.at(-1).arguments, [limit * 1000]);
    timeout.mock.restore();
    return skipped[0].reason;
  },
};

export const crawls = Object.fromEntries(
  Object.entries(attempts).map(([name, attempt]) => [
    name,
    (given) => given.acervo.kb.create("web").then(() => attempt(given)),
  ]),
);
