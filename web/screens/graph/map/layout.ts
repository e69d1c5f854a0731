/** The distance between neighbouring entities, in the map's own units. */
export const SPACING = 40;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const GAP = SPACING;
const SWAPS_AN_ENTITY = 60;
const MOST_SWAPS = 100_000;
/** Hubs keep their seats in the middle, which also bounds the cost of a swap. */
const HUB_DEGREE = 24;

export interface Point {
  x: number;
  y: number;
}

export interface Dot extends Point {
  name: string;
  radius: number;
  disc: Disc;
  neighbours: Dot[];
}

/** A community. Entities that belong to none share one without an id. */
export interface Disc extends Point {
  id: string | undefined;
  title: string;
  radius: number;
  /** Its place by size, which chooses its colour. */
  rank: number;
  dots: Dot[];
}

export interface Layout {
  /** The best connected first. */
  dots: Dot[];
  /** The largest first. */
  discs: Disc[];
  links: [Dot, Dot][];
  /** Pairs of related communities, the most closely tied first. */
  bridges: [Disc, Disc][];
}

interface GraphData {
  entities: { id: string; name: string; degree: number; community?: string }[];
  relationships: { source: string; target: string }[];
  communities: { id: string; title: string }[];
}

export const distance = (a: Point, b: Point) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** The largest goes in the middle, and the others in rings around it. */
function placeDiscs([first, ...others]: Disc[]): void {
  let filled = (first?.radius ?? 0) + GAP / 2;
  let ring = 0;
  let angle = 0;
  for (const disc of others) {
    const room = disc.radius + GAP / 2;
    if (ring === 0 || angle + 2 * Math.asin(room / ring) > 2 * Math.PI) {
      ring = filled + room;
      filled = ring + room;
      angle = 0;
    }
    const half = Math.asin(room / ring);
    disc.x = ring * Math.cos(angle + half);
    disc.y = ring * Math.sin(angle + half);
    angle += 2 * half;
  }
}

const seatRadius = (seat: number) => SPACING * Math.sqrt(seat);

/** A sunflower's spiral fills a disc evenly, so no two entities overlap. */
function seatDots(disc: Disc): void {
  disc.dots.forEach((dot, seat) => {
    dot.x = disc.x + seatRadius(seat) * Math.cos(seat * GOLDEN_ANGLE);
    dot.y = disc.y + seatRadius(seat) * Math.sin(seat * GOLDEN_ANGLE);
  });
}

const strain = (dot: Dot) => dot.neighbours.reduce((sum, other) => sum + distance(dot, other), 0);

function swap(a: Point, b: Point): void {
  [a.x, a.y, b.x, b.y] = [b.x, b.y, a.x, a.y];
}

/** Swaps seats where that shortens links. It is seeded, so the same graph gives the same map. */
function untangle(dots: Dot[]): void {
  let seed = 1;
  const pick = (from: Dot[]) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return from[seed % from.length];
  };
  for (let left = Math.min(MOST_SWAPS, dots.length * SWAPS_AN_ENTITY); left > 0; left--) {
    const a = pick(dots);
    const b = a && pick(a.disc.dots);
    if (!a || !b || Math.max(a.neighbours.length, b.neighbours.length) > HUB_DEGREE) continue;
    const before = strain(a) + strain(b);
    swap(a, b);
    if (strain(a) + strain(b) >= before) swap(a, b);
  }
}

function bridgesOf(links: [Dot, Dot][]): [Disc, Disc][] {
  const found = new Map<string, { ends: [Disc, Disc]; count: number }>();
  for (const [{ disc: a }, { disc: b }] of links) {
    if (a === b) continue;
    const key = `${Math.min(a.rank, b.rank)} ${Math.max(a.rank, b.rank)}`;
    found.set(key, { ends: [a, b], count: (found.get(key)?.count ?? 0) + 1 });
  }
  return [...found.values()].sort((a, b) => b.count - a.count).map(({ ends }) => ends);
}

/** Places every entity at once from its community, with no simulation to wait for. */
export function layOut({ entities, relationships, communities }: GraphData): Layout {
  const titles = new Map(communities.map(({ id, title }) => [id, title]));
  const discsById = new Map<string | undefined, Disc>();
  const dotsById = new Map<string, Dot>();
  const ranked = [...entities].sort((a, b) => b.degree - a.degree || (a.id < b.id ? -1 : 1));
  for (const { id, name, degree, community } of ranked) {
    const title = titles.get(community ?? "") ?? "";
    const empty = { id: community, title, x: 0, y: 0, radius: 0, rank: 0, dots: [] };
    const disc: Disc = discsById.get(community) ?? empty;
    const radius = Math.min(SPACING * 0.45, 5 + 1.8 * Math.sqrt(degree));
    const dot = { name, x: 0, y: 0, radius, disc, neighbours: [] };
    disc.dots.push(dot);
    discsById.set(community, disc);
    dotsById.set(id, dot);
  }
  const links: [Dot, Dot][] = [];
  for (const { source, target } of relationships) {
    const [a, b] = [dotsById.get(source), dotsById.get(target)];
    if (!a || !b) continue;
    a.neighbours.push(b);
    b.neighbours.push(a);
    links.push([a, b]);
  }
  const discs = [...discsById.values()].sort((a, b) => b.dots.length - a.dots.length);
  discs.forEach((disc, rank) => {
    disc.rank = rank;
    disc.radius = seatRadius(disc.dots.length - 1) + SPACING;
  });
  placeDiscs(discs);
  discs.forEach(seatDots);
  const dots = [...dotsById.values()];
  untangle(dots);
  return { dots, discs, links, bridges: bridgesOf(links) };
}
