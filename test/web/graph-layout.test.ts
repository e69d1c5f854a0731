import fc from "fast-check";
import { expect, test } from "vitest";
import { Camera } from "../../web/screens/graph/map/camera.js";
import { distance, layOut } from "../../web/screens/graph/map/layout.js";

const graphs = fc
  .record({
    homes: fc.array(fc.option(fc.nat(20), { nil: undefined }), { maxLength: 120, size: "max" }),
    ends: fc.array(fc.tuple(fc.nat(130), fc.nat(130)), { maxLength: 200, size: "max" }),
  })
  .map(({ homes, ends }) => ({
    entities: homes.map((home, index) => ({
      id: `e${index}`,
      name: `Entity ${index}`,
      degree: ends.filter((pair) => pair.includes(index)).length,
      community: home === undefined ? undefined : `c${home}`,
    })),
    relationships: ends.map(([a, b]) => ({ source: `e${a}`, target: `e${b}` })),
    communities: [],
  }));

const overlapping = (circles) =>
  circles.filter((a) => circles.some((b) => a !== b && !(distance(a, b) >= a.radius + b.radius)));

test("every entity lies in its community, and nothing overlaps", () => {
  const property = fc.property(graphs, (graph) => {
    const { dots, discs } = layOut(graph);
    expect(dots.length).toBe(graph.entities.length);
    expect(dots.every((dot) => distance(dot, dot.disc) + dot.radius <= dot.disc.radius)).toBe(true);
    expect(overlapping(dots).length).toBe(0);
    expect(overlapping(discs).length).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("zooming keeps the point under the pointer in its place", () => {
  const camera = Object.assign(new Camera(), { width: 800, height: 600, x: 30, y: -20 });
  const point = camera.pointAt(100, 450);
  camera.zoomBy(2.5, 100, 450);
  expect(camera.zoom).toBe(2.5);
  expect(camera.left(point)).toBeCloseTo(100);
  expect(camera.top(point)).toBeCloseTo(450);
});
