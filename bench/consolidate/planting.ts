import type { World } from "./world.js";

type Pair = (a: string, b: string, c: string) => [string, string];

const aliases: Pair[] = [
  (a) => [`${a}s`, `${a}SQL`],
  (a) => [a, `${a}, Inc.`],
  (a) => [`${a}.js`, `${a}JS`],
  (a) => [a, `${a}DB`],
  (a, b) => [`${a} ${b}`, `${a}-${b}`],
  (a, b) => [`${a} ${b}`, `${b}, ${a}`],
  (a) => [`${a} Service`, `${a} Services`],
  (a) => [a, a.slice(0, 3) + a.charAt(4) + a.charAt(3) + a.slice(5)],
  (a) => [a, a.slice(0, 5) + a.slice(6)],
  (a) => [`The ${a} Company`, a],
];
const namesakes: Pair[] = [
  (a) => [`${a} 1`, `${a} 2`],
  (a) => [`${a} 1.10`, `${a} 11.0`],
  (a) => [`${a} A`, `${a} B`],
  (a) => [`${a} II`, `${a} III`],
  (a) => [`${a} East`, `${a} West`],
  (a) => [a, `${a}Script`],
  (a) => [a, `${a}++`],
  (a) => [a, `${a}a`],
  (a, b, c) => [`${a} ${b}`, `${a} ${c}`],
];
const duplicates: Pair[] = [
  (a, b) => [`${a} uses the ${b} queue.`, `${a} uses ${b} queue`],
  (a, b) => [`${a} does not trust ${b}.`, `${a} doesn't trust ${b}!`],
  (a, b) => [`${a} meets ${b} on Fridays.`, `On Fridays, ${a} meets ${b}.`],
  (a, b) => [`${a} said that ${b} is late.`, `${a} said ${b} is really late.`],
  (a, b) => [`${a} and ${b} share 3 desks.`, `${a} & ${b} share 3 desks.`],
  (a, b) => [`${a} runs on ${b}, for billing.`, `${a.toLowerCase()} runs on \`${b}\` for billing`],
];
const contrasts: Pair[] = [
  (a) => [`${a} has 12 seats.`, `${a} has 21 seats.`],
  (a) => [`${a} is kept at -5 degrees.`, `${a} is kept at 5 degrees.`],
  (a) => [`${a} costs $40.`, `${a} costs €40.`],
  (a, b) => [`${a} does trust ${b}.`, `${a} doesn't trust ${b}.`],
  (a, b) => [`${a} owes ${b} a reply.`, `${b} owes ${a} a reply.`],
  (a, b, c) => [`${a} reports to ${b}.`, `${a} reports to ${c}.`],
  (a, b) => [`${a} is the lead of ${b}.`, `${a} was the lead of ${b}.`],
];
/** The same thing in other words, which spelling and wording cannot show. Scored apart. */
const nicknames: Pair[] = [(a, b) => [`${a} ${b}`, b], (a) => [a, a.slice(0, 4)]];
const paraphrases: Pair[] = [
  (a, b) => [`${a} chose ${b}.`, `${a} went with ${b}.`],
  (a, b) => [`${a} owns ${b}.`, `${b} is owned by ${a}.`],
];

function plantPairs(world: World, folders: string[]): void {
  const folder = () => world.some(folders, 1).join();
  const made = (pair: Pair) => pair(world.word(), world.word(), world.word());
  const names = (pair: Pair) => {
    const both = made(pair);
    for (const name of both) world.say(folder(), name);
    return both;
  };
  const texts = (pair: Pair) => made(pair).map((text) => world.say(folder(), undefined, { text }));
  for (const pair of aliases) world.plant("merge_aliases", names(pair));
  for (const pair of nicknames) world.plant("merge_aliases, reworded", names(pair));
  for (const pair of namesakes) names(pair);
  for (const pair of duplicates) world.plant("merge_duplicates", texts(pair));
  for (const pair of paraphrases) world.plant("merge_duplicates, reworded", texts(pair));
  for (const pair of contrasts) texts(pair);
  const name = world.word();
  world.say(folder(), name, { type: "PERSON" });
  world.say(folder(), `${name}DB`, { type: "TECHNOLOGY" });
}

function plantGroup(world: World, folders: string[], density: number): string[] {
  const homes = world.some(folders, world.between(2, 4));
  const names = world.words(world.between(6, 10));
  for (const [at, name] of names.entries()) {
    world.say(homes[at % homes.length] ?? "", name);
    const earlier = names.slice(0, at);
    const to = density ? earlier.filter(() => world.random() < density) : earlier.slice(-1);
    world.relate(name, to);
  }
  return names;
}

/** About 500 entities in 24 folders, with each kind of proposal planted, and its near misses. */
export function plantDistrict(world: World, district: string): void {
  const plain = Array.from({ length: 20 }, (_, at) =>
    world.cluster(`${district}/plain-${at}`, world.between(10, 20), 0.3 + 0.3 * world.random()),
  );
  const folders = plain.map(({ folder }) => folder);
  const everyone = plain.flatMap(({ names }) => names);
  for (let noise = 0; noise < 60; noise++) {
    const [name = "", ...to] = world.some(everyone, 2);
    world.relate(name, to);
  }
  for (const [at, bridges] of [0, 2, 30, 40].entries()) {
    const folder = `${district}/mixed-${at}`;
    const half = () => world.cluster(folder, world.between(7, 12), 0.65);
    const [one, other] = [half(), half()];
    for (let bridge = 0; bridge < bridges; bridge++)
      world.relate(world.some(one.names, 1).join(), world.some(other.names, 1));
    if (bridges <= 2) world.plant("split_folder", one.refs, other.refs);
  }
  for (let round = 0; round < 3; round++) {
    const members = plantGroup(world, folders, 0.8);
    for (const name of world.some(members, 3)) world.relate(name, world.some(everyone, 1));
    world.plant("discover_community", members);
  }
  for (let round = 0; round < 2; round++) plantGroup(world, folders, 0);
  for (const isStray of [true, true, true, true, false, false, false, false]) {
    const [home, away] = world.some(plain, 2);
    if (!home || !away) continue;
    const name = world.word();
    const pull = world.between(4, 6);
    world.say(home.folder, name);
    world.relate(name, world.some(away.names, pull));
    world.relate(name, world.some(home.names, isStray ? world.between(0, 1) : pull));
    if (isStray) world.plant("move_entity", [name, away.folder]);
  }
  plantPairs(world, folders);
}
