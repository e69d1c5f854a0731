import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished } from "vitest";
import { isPublicAddress } from "../../../src/content/articles/crawl/addresses.js";
import { commandLine } from "../../support/cli.js";
import { openWorkspace, tempFolder } from "../../support/workspace.js";

const page = (title, links = [], head = "") =>
  `<title>${title}</title>${head}<nav>Menubar ${links.map((to) => `<a href="${to}">go</a>`).join("")}</nav>` +
  `<main><p>About ${title}.</p></main><footer>Smallprint</footer>`;
const reply = (status, headers, body) => (response) =>
  response.writeHead(status, headers).end(body);
const redirect = (location) => reply(302, { location });

/** A site on loopback, whose routes can be changed while it runs. */
async function serve(routes, tls?) {
  const asked = [];
  const server = (tls ? createSecureServer : createServer)({ ...tls }, ({ url }, response) => {
    asked.push(url);
    const route = routes[url] ?? reply(404);
    if (typeof route === "function") route(response);
    else response.writeHead(200, { "content-type": "text/html" }).end(route);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { url: `${tls ? "https" : "http"}://127.0.0.1:${server.address().port}`, routes, asked };
}

/** A certificate for loopback that nobody trusts until they are given its `file`. */
function selfSigned() {
  const cwd = tempFolder();
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test";
  const names = "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem";
  execFileSync("openssl", `${request} ${names}`.split(" "), { cwd, stdio: "pipe" });
  const file = join(cwd, "cert.pem");
  return { file, tls: { cert: readFileSync(file), key: readFileSync(join(cwd, "key.pem")) } };
}

async function crawler() {
  const acervo = await openWorkspace();
  await acervo.kb.create("web");
  return {
    acervo,
    crawl: (url, options) => acervo.kb.crawl("web", url, { rate: 1000, ...options }),
    titles: async () => (await acervo.articles.list()).items.map((item) => item.title).sort(),
  };
}

const reasons = ({ skipped }) =>
  Object.fromEntries(skipped.map(({ path, reason }) => [new URL(path).pathname, reason]));

describe("crawling", () => {
  it("keeps the main content, and updates without duplicating", async () => {
    const { acervo, crawl, titles } = await crawler();
    const links = ["/a", "/a#top", "/a/", "/a?utm_source=x", "/index.html", "/old", "/twin", "/b"];
    const site = await serve({
      "/": page("Home", links),
      "/a": page("Walrus"),
      "/twin": page("Walrus"),
      "/old": redirect("/a"),
      "/b": reply(
        200,
        { "content-type": "text/html; charset=iso-8859-1" },
        Buffer.from(page("Café"), "latin1"),
      ),
    });
    expect(await crawl(site.url)).toMatchObject({ imported: 3 });
    const { hits } = await acervo.search({ query: "walrus menubar smallprint" });
    expect(hits.map((hit) => hit.text)).toEqual(["About Walrus."]);
    site.routes["/b"] = page("Heron");
    expect(await crawl(site.url)).toMatchObject({ imported: 1, updated: 1, unchanged: 2 });
    expect(await titles()).toEqual(["Heron", "Home", "Walrus"]);
  });

  it("converts linked documents by their type", async () => {
    const { acervo, crawl } = await crawler();
    const site = await serve({
      "/": page("Home", ["/prices", "/notes", "/feed"]),
      "/prices": reply(200, { "content-type": "text/csv" }, "animal,price\nwalrus,3\n"),
      "/notes": reply(200, { "content-type": "text/plain" }, "A <b>heron</b>.\r\n"),
      "/feed": reply(200, { "content-type": "application/json" }, "{}"),
    });
    expect(reasons(await crawl(site.url))).toEqual({
      "/feed": "Acervo does not import application/json files.",
    });
    const texts = (await acervo.articles.list()).items.map((item) => item.text);
    expect(texts).toContain("A <b>heron</b>.");
    expect(texts.join()).toContain("| walrus | 3 |");
  });

  it("stays on the site through links, redirects and sitemaps", async () => {
    const { crawl, titles } = await crawler();
    const other = await serve({ "/": page("Other") });
    const site = await serve({
      "/robots.txt": `Sitemap: ${other.url}/sitemap.xml`,
      "/": page("Home", [other.url, "/away", "/loop"]),
      "/away": redirect(other.url),
      "/loop": redirect("/loop"),
    });
    expect(reasons(await crawl(site.url))).toEqual({
      "/away": `It redirects off the site, to ${other.url}.`,
      "/loop": "It redirects more than 5 times.",
    });
    expect(other.asked).toEqual([]);
    expect(await titles()).toEqual(["Home"]);
  });

  it("honours robots.txt, robots tags and nested sitemaps", async () => {
    const { crawl, titles } = await crawler();
    const site = await serve({
      "/": page("Home", ["/staff/a", "/side-door", "/shy"]),
      "/side-door": redirect("/staff/b"),
      "/shy": page("Shy", ["/behind"], '<meta name="ROBOTS" content="noindex, nofollow">'),
      "/lone?a=1&b=2": page("Lone"),
    });
    const entry = (path) => `<url><loc>${site.url}${path}</loc></url>`;
    Object.assign(site.routes, {
      "/robots.txt": `\uFEFFUser-agent: *\r\nDisallow: /staff\r\nSitemap: ${site.url}/all.xml`,
      "/all.xml": `<sitemapindex><sitemap><loc>${site.url}/1.gz</loc></sitemap></sitemapindex>`,
      "/1.gz": gzipSync(`<urlset>${entry("/lone?a=1&amp;b=2")}${entry("/staff/c")}</urlset>`),
    });
    await crawl(site.url);
    expect(await titles()).toEqual(["Home", "Lone"]);
    expect(site.asked.filter((path) => /staff|behind/.test(path))).toEqual([]);
  });

  it("reads nothing while robots.txt is failing", async () => {
    const { crawl } = await crawler();
    const site = await serve({ "/robots.txt": reply(500), "/": page("Home") });
    await expect(crawl(site.url)).rejects.toThrow("robots.txt cannot be read");
    expect(site.asked).toEqual(["/robots.txt"]);
  });

  it.each([
    [{ maxPages: 2 }, ["Home", "One"], 1],
    [{ maxDepth: 0 }, ["Home"], 1],
    [{ maxDepth: 1 }, ["Blog", "Home", "One"], 1],
    [{ within: "docs" }, ["Home", "One", "Two"], 0],
  ])("keeps to %j", async (options, expected, warnings) => {
    const { crawl, titles } = await crawler();
    const site = await serve({
      "/": page("Home", ["/docs", "/docs-blog"]),
      "/docs": page("One", ["/docs/2"]),
      "/docs/2": page("Two"),
      "/docs-blog": page("Blog"),
    });
    expect((await crawl(site.url, options)).warnings).toHaveLength(warnings);
    expect(await titles()).toEqual(expected);
  });

  it("skips what is too large or broken, with the reason, and goes on", async () => {
    const { crawl, titles } = await crawler();
    const big = page("x".repeat(5000));
    const site = await serve({
      "/": page("Home", ["/big", "/packed", "/cut", "/gone", "/..%2F..%2Fup"]),
      "/big": big,
      "/packed": reply(200, { "content-encoding": "gzip" }, gzipSync(big)),
      "/cut": (response) => response.destroy(),
      "/..%2F..%2Fup": page("Up"),
    });
    expect(reasons(await crawl(site.url, { maxBytes: 1000 }))).toEqual({
      "/big": "It is over the limit of 0.001 MB.",
      "/packed": "It is over the limit of 0.001 MB.",
      "/cut": "It could not be fetched (ECONNRESET).",
      "/gone": "The server answered 404.",
    });
    expect(await titles()).toEqual(["Home", "Up"]);
  });

  it.each([
    ["its rate", "", 10],
    ["a crawl delay", "User-agent: *\nCrawl-delay: 0.1", 1000],
  ])("waits as %s says", async (_, robots, rate) => {
    const { crawl } = await crawler();
    const site = await serve({ "/robots.txt": robots, "/": page("Home", ["/a"]), "/a": page("A") });
    const start = performance.now();
    await crawl(site.url, { rate });
    // Only a floor, which a slow machine cannot fail.
    expect(performance.now() - start).toBeGreaterThan((site.asked.length - 1) * 95);
  });

  it("refuses a private address, written out or by name, until the owner allows it", async () => {
    const { acervo, crawl } = await crawler();
    const site = await serve({ "/": page("Home") });
    for (const url of [site.url, site.url.replace("127.0.0.1", "localhost")]) {
      await expect(crawl(url, { publicOnly: true })).rejects.toMatchObject({
        code: "not_permitted",
      });
    }
    expect(site.asked).toEqual([]);
    await acervo.config.set("crawl.allowPrivate", "true");
    expect(await crawl(site.url, { publicOnly: true })).toMatchObject({ imported: 1 });
  });

  it("asks nothing of a site whose certificate is not trusted, and says why", async () => {
    const { crawl } = await crawler();
    const site = await serve({ "/": page("Home") }, selfSigned().tls);
    await expect(crawl(site.url)).rejects.toThrow(/certificate .*NODE_EXTRA_CA_CERTS/);
    expect(site.asked).toEqual([]);
  });

  it("runs from the command line, over HTTPS", async () => {
    const cli = commandLine();
    const { file, tls } = selfSigned();
    const env = { NODE_EXTRA_CA_CERTS: file };
    const site = await serve({ "/": redirect("/home"), "/home": page("Home") }, tls);
    await cli.json(["kb", "create", "web"]);
    const args = ["kb", "import", "web", "--crawl", site.url, "--max-depth", "0", "--rate", "100"];
    expect(await cli.json(args, { env })).toMatchObject({ imported: 1, skipped: [] });
    const again = await cli.json(["import", "--brain", ...args.slice(2)], { env });
    expect(again).toMatchObject({ imported: 0, unchanged: 1, unit: "article" });
  });
});

describe("the address rule", () => {
  it("admits only public addresses", () => {
    const open = ["8.8.8.8", "172.32.0.1", "2606:4700::1111", "::ffff:8.8.8.8"];
    const closed = [
      ...["127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1"],
      ...["100.64.0.1", "198.18.0.1", "224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1"],
      ...[
        "fd00::1",
        "fec0::1",
        "::ffff:10.0.0.1",
        "::a00:1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
        "x",
      ],
    ];
    expect([...open, ...closed].filter(isPublicAddress)).toEqual(open);
  });
});
