import type { Camera } from "./camera.js";
import { type Disc, type Dot, type Layout, type Point, SPACING } from "./layout.js";

// These bound the work of a frame, so that it stays short without a GPU.
const MOST_DETAILED_DOTS = 500;
const MOST_LINES = 700;
const MOST_BRIDGES = 80;
const MOST_LABELS = 45;
const MOST_LABELS_TRIED = 200;

const LABEL_HEIGHT = 16;
const LONGEST_LABEL = 28;
const COLOURS = "#4f7fe0 #d9803a #2fa383 #b569d6 #d65c7c #2d9fc4 #a39528 #7c75e6".split(" ");

interface Scene {
  layout: Layout;
  camera: Camera;
  selected?: Dot | undefined;
  hovered?: Dot | undefined;
  ink: string;
  paper: string;
  font: string;
}

type Pen = CanvasRenderingContext2D;

const colourOf = (disc: Disc) => (disc.id && COLOURS[disc.rank % COLOURS.length]) || "#8a8f98";

function circle(pen: Pen, camera: Camera, at: Point, radius: number): void {
  pen.beginPath();
  pen.arc(camera.left(at), camera.top(at), radius, 0, 2 * Math.PI);
}

function lines(pen: Pen, { camera, ink }: Scene, pairs: [Point, Point][], alpha: number): void {
  pen.globalAlpha = alpha;
  pen.strokeStyle = ink;
  // A line of one device pixel takes the rasteriser's fast path.
  pen.lineWidth = 1 / pen.getTransform().a;
  pen.beginPath();
  for (const [from, to] of pairs.slice(0, MOST_LINES)) {
    pen.moveTo(camera.left(from), camera.top(from));
    pen.lineTo(camera.left(to), camera.top(to));
  }
  pen.stroke();
}

function dots(pen: Pen, camera: Camera, disc: Disc, shown: Dot[], isRound: boolean): void {
  pen.fillStyle = colourOf(disc);
  for (const dot of shown) {
    const radius = Math.max(1, dot.radius * camera.zoom);
    if (isRound || radius > 2.5) {
      circle(pen, camera, dot, radius);
      pen.fill();
    } else {
      const side = Math.round(radius * 1.8);
      const [left, top] = [camera.left(dot) - radius, camera.top(dot) - radius];
      pen.fillRect(Math.round(left), Math.round(top), side, side);
    }
  }
}

/** Writes labels in the order given, and leaves out any that would cover an earlier one. */
function labeller(pen: Pen, { camera, ink, paper, font }: Scene) {
  const taken: { left: number; top: number; half: number }[] = [];
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  return (name: string, at: Point, below: number, weight: number) => {
    if (taken.length >= MOST_LABELS || name === "") return;
    const text = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
    pen.font = `${weight} 12px ${font}`;
    const half = pen.measureText(text).width / 2 + 3;
    const [left, top] = [Math.round(camera.left(at)), Math.round(camera.top(at) + below)];
    const covers = (other: (typeof taken)[number]) =>
      Math.abs(other.left - left) < other.half + half && Math.abs(other.top - top) < LABEL_HEIGHT;
    if (taken.some(covers)) return;
    taken.push({ left, top, half });
    pen.globalAlpha = 0.72;
    pen.fillStyle = paper;
    pen.fillRect(left - half, top - LABEL_HEIGHT / 2, 2 * half, LABEL_HEIGHT);
    pen.globalAlpha = 1;
    pen.fillStyle = ink;
    pen.fillText(text, left, top);
  };
}

/** From afar it shows communities and their ties, and from close by each relationship and name. */
export function paint(pen: Pen, scene: Scene): void {
  const { layout, camera, selected, hovered } = scene;
  const sees = (dot: Dot) => camera.sees(dot);
  const discs = layout.discs.filter((disc) => camera.sees(disc));
  const visible = layout.dots.filter(sees);
  const isClose = visible.length <= MOST_DETAILED_DOTS;
  const focus = [selected, hovered].filter((dot) => dot !== undefined);
  const near = focus.flatMap((dot) => dot.neighbours.slice(0, MOST_LINES));

  pen.globalAlpha = 1;
  pen.fillStyle = scene.paper;
  pen.fillRect(0, 0, camera.width, camera.height);
  pen.globalAlpha = 0.09;
  for (const disc of discs) {
    pen.fillStyle = colourOf(disc);
    circle(pen, camera, disc, disc.radius * camera.zoom);
    pen.fill();
  }
  const isShown = ([a, b]: [Dot, Dot]) =>
    a.disc === b.disc ? sees(a) || sees(b) : sees(a) && sees(b);
  if (isClose) lines(pen, scene, layout.links.filter(isShown), selected ? 0.08 : 0.2);
  else lines(pen, scene, layout.bridges.slice(0, MOST_BRIDGES), 0.1);

  pen.globalAlpha = selected ? 0.35 : 1;
  for (const disc of discs) dots(pen, camera, disc, disc.dots.filter(sees), isClose);
  for (const dot of focus) {
    const spokes = dot.neighbours.map((other): [Dot, Dot] => [dot, other]);
    lines(pen, scene, spokes, 0.6);
  }
  pen.globalAlpha = 1;
  for (const dot of [...near, ...focus]) dots(pen, camera, dot.disc, [dot], true);
  pen.lineWidth = 2;
  for (const dot of focus) {
    circle(pen, camera, dot, dot.radius * camera.zoom + 3);
    pen.stroke();
  }

  const label = labeller(pen, scene);
  const name = (dot: Dot, weight: number) =>
    label(dot.name, dot, dot.radius * camera.zoom + 12, weight);
  for (const dot of focus) name(dot, 600);
  for (const dot of near.filter(sees).slice(0, MOST_LABELS_TRIED)) name(dot, 400);
  for (const disc of discs.slice(0, MOST_LABELS_TRIED)) {
    label(disc.title, disc, isClose ? -disc.radius * camera.zoom : 0, 600);
  }
  if (selected || camera.zoom * SPACING < 12) return;
  for (const dot of visible.slice(0, MOST_LABELS_TRIED)) name(dot, 400);
}
