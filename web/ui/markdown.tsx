import { Image } from "lucide-react";
import { type ComponentProps, createContext, memo, use, useState } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { linkName } from "../../src/text/wikilink.js";
import { api, useApi } from "../api.js";
import { useWords } from "../i18n/index.js";
import { lineBreaks } from "./line-breaks.js";
import { placeLabels, usePlaceName } from "./places.js";
import { isWebAddress, openRef, RefLink } from "./ref-link.js";
import { toast } from "./toast.js";
import { WIKI_SCHEME, wikilinks } from "./wikilinks.js";

interface Props {
  text: string;
  /** The brain in which wikilinks are looked up. */
  brain?: string | undefined;
  /** The note or article whose attachments the text may show and link to. */
  attachedTo?: string | undefined;
  /** The ref of the text, with which a wikilink also finds a note by its title. */
  from?: string | undefined;
  /** Follows a wikilink or a link to a `.md` file, in place of the viewer. */
  onWikilink?: (name: string) => void;
}

const Source = createContext<Omit<Props, "text"> & { dead?: string[] }>({});
const REF =
  /^(memory|fact|lesson|run|step|action|task|proposal|note|article|conversation|msg|file):(?!\/\/)/;

const PICTURE = /\.(png|jpe?g|gif|webp|avif|svg)$/i;
const ATTACHED =
  /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub|eml|msg|csv|txt|zip|mp[34]|m4a|mov|wav)$/i;
const isRelative = (address: string) => /^[^:#/][^:]*$/.test(address);

const decoded = (address: string) =>
  new URLSearchParams(`a=${address.replace(/[+&]/g, encodeURIComponent)}`).get("a") ?? "";

async function openNamed(name: string, { brain, from }: Omit<Props, "text">): Promise<void> {
  const reader = brain ? api.brain(brain) : api;
  const ref = REF.test(name) ? name : `note:${name.replace(/^\.\/|\.md$/gi, "")}`;
  openRef((await (from && !REF.test(name) ? reader.follow(from, name) : reader.show(ref))).ref);
}

function Anchor({ href = "", children }: ComponentProps<"a">) {
  const words = useWords();
  const source = use(Source);
  const { attachedTo, onWikilink } = source;
  if (isWebAddress(href)) return <RefLink to={href}>{children}</RefLink>;
  if (REF.test(href)) return <RefLink to={decoded(href)}>{children}</RefLink>;
  const target = href.startsWith(WIKI_SCHEME)
    ? href.slice(WIKI_SCHEME.length)
    : /^[^:#]+\.md(?=#|$)/i.exec(href)?.[0];
  const isFile = target ? PICTURE.test(target) || ATTACHED.test(target) : isRelative(href);
  if (attachedTo && isFile) {
    if (target && PICTURE.test(target)) return <Picture src={target} alt={decoded(target)} />;
    return (
      <a className="link" href={api.attachmentUrl(attachedTo, target ?? href)} download>
        {children}
      </a>
    );
  }
  if (!target) return <span>{children}</span>;
  const follow = onWikilink ?? ((name: string) => openNamed(name, source).catch(toast.error));
  const isDead = source.dead?.includes(linkName(decoded(target)));
  return (
    <button
      type="button"
      className={isDead ? "link link-dead" : "link"}
      title={isDead ? words.deadLink : undefined}
      onClick={() => follow(decoded(target))}
    >
      {children}
    </button>
  );
}

/** Loading an image would tell its host what is being read, so only attachments are shown. */
function Picture({ src = "", alt }: ComponentProps<"img">) {
  const words = useWords();
  const { attachedTo } = use(Source);
  const [failed, setFailed] = useState<string>();
  if (attachedTo && isRelative(src) && failed !== src) {
    const address = api.attachmentUrl(attachedTo, src);
    return <img src={address} alt={alt || words.image} onError={() => setFailed(src)} />;
  }
  return (
    <span className="markdown-image">
      <Image />
      {alt || words.image}
    </span>
  );
}

function TaskBox({ checked }: ComponentProps<"input">) {
  const words = useWords();
  return (
    <input
      type="checkbox"
      checked={checked}
      disabled
      aria-label={checked ? words.done : words.notDone}
    />
  );
}

function Table({ children }: ComponentProps<"table">) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must be scrollable by keyboard
    <div className="markdown-table" tabIndex={0}>
      <table>{children}</table>
    </div>
  );
}

const components: Components = {
  a: Anchor,
  img: Picture,
  input: TaskBox,
  table: Table,
  // The page has its own first-level heading.
  h1: ({ children }) => <h2 className="markdown-title">{children}</h2>,
};
const plugins = [remarkGfm, wikilinks, lineBreaks];

/** HTML in the text is shown as text. Addresses pass unchanged because `Anchor` vets each one. */
export const Markdown = memo(function Markdown({ text, ...source }: Props) {
  const placeName = usePlaceName();
  const ref = source.from ?? source.attachedTo ?? "";
  const enabled = /^(note|article|memory|fact):/.test(ref) && /\[\[|\.md\b/.test(text);
  const links = useApi(["links", ref], () => api.links(ref), { enabled }).data?.outgoing;
  const dead = links?.filter(({ missing }) => missing).map(({ ref }) => ref);
  return (
    <div className="markdown">
      <Source value={{ ...source, dead }}>
        <ReactMarkdown
          remarkPlugins={[...plugins, [placeLabels, placeName]]}
          components={components}
          urlTransform={String}
        >
          {text}
        </ReactMarkdown>
      </Source>
    </div>
  );
});
