import { Camera } from "./camera.js";
import { followGestures } from "./gestures.js";
import { type Dot, distance, type Layout, type Point } from "./layout.js";
import { paint } from "./paint.js";

/** How many pixels a pointer may miss an entity by. */
const REACH = 8;

export interface Selection {
  entity?: string | undefined;
  community?: string | undefined;
}

/** Keeps a canvas showing a layout. It draws outside React, once a frame, and only on a change. */
export class MapView {
  readonly #canvas: HTMLCanvasElement;
  readonly #camera = new Camera();
  readonly #stop = new AbortController();
  readonly #resizes = new ResizeObserver(() => this.#resize());
  readonly #themes = new MutationObserver(() => this.#redraw());
  #layout: Layout = { dots: [], discs: [], links: [], bridges: [] };
  #selection: Selection = {};
  #selected: Dot | undefined;
  #hovered: Dot | undefined;
  /** Until a person moves the view, it follows the selection as the graph and the window change. */
  #isSteered = false;
  #frame = 0;

  constructor(canvas: HTMLCanvasElement, onSelect: (selection: Selection) => void) {
    this.#canvas = canvas;
    const { signal } = this.#stop;
    const listeners = {
      moved: () => this.#steered(),
      hovered: (point: Point | undefined) => this.#hover(point && this.#dotAt(point)),
      clicked: (point: Point) => {
        const entity = this.#dotAt(point)?.name;
        const disc = this.#layout.discs.find((one) => distance(one, point) < one.radius);
        onSelect(entity === undefined ? { community: disc?.id } : { entity });
      },
    };
    followGestures(canvas, this.#camera, listeners, signal);
    this.#resizes.observe(canvas);
    this.#themes.observe(document.documentElement, { attributes: true });
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    scheme.addEventListener("change", () => this.#redraw(), { signal });
  }

  show(layout: Layout, selection: Selection): void {
    const { entity, community } = this.#selection;
    const isNew = selection.entity !== entity || selection.community !== community;
    if (isNew && (selection.entity || selection.community)) this.#isSteered = false;
    this.#layout = layout;
    this.#selection = selection;
    this.#selected = layout.dots.find(({ name }) => name === selection.entity);
    this.#hovered = undefined;
    this.#follow();
  }

  zoomBy(factor: number): void {
    this.#camera.zoomBy(factor);
    this.#steered();
  }

  fitAll(): void {
    this.#camera.fit(this.#layout.discs);
    this.#steered();
  }

  close(): void {
    this.#stop.abort();
    this.#resizes.disconnect();
    this.#themes.disconnect();
    cancelAnimationFrame(this.#frame);
  }

  #steered(): void {
    this.#isSteered = true;
    this.#redraw();
  }

  #follow(): void {
    const { discs } = this.#layout;
    const dot = this.#selected;
    const { community } = this.#selection;
    const chosen = dot
      ? [dot.disc, ...dot.neighbours]
      : discs.filter(({ id }) => community && `${id}/`.startsWith(`${community}/`));
    if (!this.#isSteered) this.#camera.fit(chosen.length > 0 ? chosen : discs);
    this.#redraw();
  }

  #dotAt(point: Point): Dot | undefined {
    const slack = REACH / this.#camera.zoom;
    return this.#layout.dots
      .filter((dot) => distance(dot, point) < dot.radius + slack)
      .sort((a, b) => distance(a, point) - distance(b, point))[0];
  }

  #hover(dot: Dot | undefined): void {
    if (dot === this.#hovered) return;
    this.#hovered = dot;
    this.#canvas.classList.toggle("is-pointing", dot !== undefined);
    this.#redraw();
  }

  #resize(): void {
    this.#camera.width = this.#canvas.clientWidth;
    this.#camera.height = this.#canvas.clientHeight;
    this.#follow();
  }

  #redraw(): void {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw(): void {
    const canvas = this.#canvas;
    const camera = this.#camera;
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen || camera.width === 0) return;
    const scale = Math.min(2, devicePixelRatio);
    const [width, height] = [Math.round(camera.width * scale), Math.round(camera.height * scale)];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    const { color: ink, backgroundColor: paper, fontFamily: font } = getComputedStyle(canvas);
    const focus = { selected: this.#selected, hovered: this.#hovered };
    paint(pen, { layout: this.#layout, camera, ...focus, ink, paper, font });
  }
}
