import type { Point } from "./layout.js";

const LEAST_ZOOM = 0.01;
const MOST_ZOOM = 4;
/** A few entities are not blown up to fill the view. */
const MOST_FITTED_ZOOM = 1.6;
const MARGIN = 64;

/** Which part of the map is in view. `x` and `y` are the point at its centre. */
export class Camera {
  x = 0;
  y = 0;
  zoom = 1;
  width = 0;
  height = 0;

  left = (point: Point) => (point.x - this.x) * this.zoom + this.width / 2;
  top = (point: Point) => (point.y - this.y) * this.zoom + this.height / 2;

  pointAt(left: number, top: number): Point {
    return {
      x: this.x + (left - this.width / 2) / this.zoom,
      y: this.y + (top - this.height / 2) / this.zoom,
    };
  }

  sees(circle: Point & { radius: number }): boolean {
    return (
      (Math.abs(circle.x - this.x) - circle.radius) * this.zoom < this.width / 2 &&
      (Math.abs(circle.y - this.y) - circle.radius) * this.zoom < this.height / 2
    );
  }

  pan(right: number, down: number): void {
    this.x -= right / this.zoom;
    this.y -= down / this.zoom;
  }

  /** What is under the given pixel stays there. */
  zoomBy(factor: number, left = this.width / 2, top = this.height / 2): void {
    const anchor = this.pointAt(left, top);
    this.zoom = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, this.zoom * factor));
    this.pan(left - this.left(anchor), top - this.top(anchor));
  }

  fit(circles: (Point & { radius: number })[]): void {
    if (circles.length === 0) return;
    const span = (axis: "x" | "y") => {
      const from = circles.reduce((least, c) => Math.min(least, c[axis] - c.radius), Infinity);
      const to = circles.reduce((most, c) => Math.max(most, c[axis] + c.radius), -Infinity);
      return { middle: (from + to) / 2, length: to - from };
    };
    const [across, down] = [span("x"), span("y")];
    this.x = across.middle;
    this.y = down.middle;
    const fitted = Math.min(
      (this.width - MARGIN) / across.length,
      (this.height - MARGIN) / down.length,
    );
    this.zoom = Math.max(LEAST_ZOOM, Math.min(MOST_FITTED_ZOOM, fitted));
  }
}
