import type { Camera } from "./camera.js";
import type { Point } from "./layout.js";

const CLICK_SLACK = 5;
const KEY_STEP = 80;
export const ZOOM_STEP = 1.5;

const keys: Record<string, (camera: Camera) => void> = {
  ArrowLeft: (camera) => camera.pan(KEY_STEP, 0),
  ArrowRight: (camera) => camera.pan(-KEY_STEP, 0),
  ArrowUp: (camera) => camera.pan(0, KEY_STEP),
  ArrowDown: (camera) => camera.pan(0, -KEY_STEP),
  "+": (camera) => camera.zoomBy(ZOOM_STEP),
  "=": (camera) => camera.zoomBy(ZOOM_STEP),
  "-": (camera) => camera.zoomBy(1 / ZOOM_STEP),
};

interface Listeners {
  moved(): void;
  hovered(point: Point | undefined): void;
  clicked(point: Point): void;
}

/** Drag, wheel, pinch and keys move the camera, until `signal` aborts. */
export function followGestures(
  canvas: HTMLCanvasElement,
  camera: Camera,
  { moved, hovered, clicked }: Listeners,
  signal: AbortSignal,
): void {
  const pointers = new Map<number, Point>();
  let travelled = 0;
  const on = <Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
  ) => canvas.addEventListener(name, listener, { signal, passive: false });

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    travelled = pointers.size === 0 ? 0 : Infinity;
    pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
  });
  on("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
    const last = pointers.get(pointerId);
    if (!last) return hovered(camera.pointAt(x, y));
    const other = [...pointers.values()].find((point) => point !== last);
    if (other) {
      const before = Math.hypot(last.x - other.x, last.y - other.y) || 1;
      camera.zoomBy(Math.hypot(x - other.x, y - other.y) / before, other.x, other.y);
    } else camera.pan(x - last.x, y - last.y);
    travelled += Math.hypot(x - last.x, y - last.y);
    pointers.set(pointerId, { x, y });
    moved();
  });
  on("pointerup", ({ pointerId, offsetX, offsetY }) => {
    const wasDown = pointers.delete(pointerId);
    if (wasDown && travelled < CLICK_SLACK) clicked(camera.pointAt(offsetX, offsetY));
  });
  on("pointercancel", ({ pointerId }) => pointers.delete(pointerId));
  on("pointerleave", () => hovered(undefined));
  on("wheel", (event) => {
    event.preventDefault();
    // A trackpad's pinch arrives as small steps with Ctrl, and some wheels count in lines.
    const rate = event.deltaMode > 0 ? 0.05 : event.ctrlKey ? 0.01 : 0.002;
    camera.zoomBy(Math.exp(-event.deltaY * rate), event.offsetX, event.offsetY);
    moved();
  });
  on("keydown", (event) => {
    const move = keys[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    move(camera);
    moved();
  });
}
