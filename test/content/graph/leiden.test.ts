import fc from "fast-check";
import { expect, test } from "vitest";
import { leiden, modularity } from "../../../src/content/graph/leiden.js";
import { leidenLevels } from "../../../src/content/graph/leiden-levels.js";

function ringOfCliques(cliques, size) {
  const edges = [];
  for (let first = 0; first < cliques * size; first += size) {
    for (let a = 0; a < size; a++)
      for (let b = 0; b < a; b++) edges.push([first + a, first + b, 1]);
    edges.push([first, (first + size + 1) % (cliques * size), 1]);
  }
  return edges;
}

function isConnected(nodes, edges) {
  const reached = new Set([nodes[0]]);
  for (const node of reached) {
    for (const [a, b] of edges) {
      if (a === node && nodes.includes(b)) reached.add(b);
      if (b === node && nodes.includes(a)) reached.add(a);
    }
  }
  return reached.size === nodes.length;
}

test("a ring of cliques divides into its cliques, with the modularity that theory gives", () => {
  const edges = ringOfCliques(8, 5);
  const found = leiden(40, edges, { seed: 1 });
  expect(found).toEqual(found.map((_, node) => Math.floor(node / 5)));
  expect(modularity(40, edges, found)).toBeCloseTo(10 / 11 - 1 / 8, 12);
});

test("lower levels find the cliques that modularity joins in a large ring", () => {
  const clusters = leidenLevels(500, ringOfCliques(100, 5), { seed: 1, largest: 5 });
  expect(clusters.filter(({ level }) => level === 0).length).toBeLessThan(100);
  expect(clusters.filter(({ nodes }) => nodes.length === 5)).toHaveLength(100);
  for (const { nodes, parent } of clusters.filter(({ level }) => level > 0)) {
    expect(parent.nodes).toEqual(expect.arrayContaining(nodes));
  }
});

test("on any graph, communities are connected, repeatable and no worse than one group", () => {
  const node = fc.nat(29);
  const graph = fc.array(fc.tuple(node, node, fc.integer({ min: 1, max: 9 })), {
    maxLength: 90,
    size: "max",
  });
  fc.assert(
    fc.property(graph, fc.nat(), (edges, seed) => {
      const found = leiden(30, edges, { seed });
      expect(leiden(30, edges, { seed })).toEqual(found);
      expect(modularity(30, edges, found)).toBeGreaterThan(-1e-9);
      for (const group of new Set(found)) {
        const nodes = [...found.keys()].filter((one) => found[one] === group);
        expect(isConnected(nodes, edges)).toBe(true);
      }
    }),
    { seed: 7, numRuns: 25 },
  );
});
