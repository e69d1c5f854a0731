import type { Project } from "./project.js";

const TIMES = 10;

const list = (text: string) => text.split(/,\s+/);

/** Parts of a business that no project of the set is about. */
const SUBJECTS = list(`greenhouse irrigation, ferry timetable, museum audio guide, library returns,
  bakery oven, ski lift, aquarium feeding, telescope booking, vineyard harvest, parking barrier,
  choir rehearsal, beehive sensor, laundry locker, cinema projector, lighthouse lamp, kennel intake,
  wind turbine, pottery kiln, marina berth, school canteen, blood bank, tram signal, seed vault,
  recycling pickup, theatre lighting, glacier survey, bicycle repair, radio playlist, cheese cellar,
  fire drill, piano tuning, airport trolley, orchard spraying, swimming lesson, stamp auction,
  elevator inspection, campsite shower, zoo enclosure, print shop, snow plough, dental recall`);
const TEAMS = list("facilities, night shift, procurement, field, safety, front desk, workshop");
const DAYS = list("Monday, Tuesday, Wednesday, Thursday, Friday");

type Wording = (subject: string, n: number, team: string, day: string) => string;

/** A third is chatter, as in the projects. Their number and that of the subjects share no factor. */
const WORDINGS: Wording[] = [
  (s, n, team) => `The ${s} records belong to the ${team} team and are kept for ${n} months.`,
  (s, n) =>
    `Never restart the ${s} controller twice within ${n} minutes: it loses its calibration.`,
  (s, n) => `Looked through ${n} lines of the ${s} log just now, nothing odd so far.`,
  (s, _, team, day) => `The ${team} lead wants the ${s} summary on paper, every ${day} by noon.`,
  (s, n) => `El contrato de mantenimiento de «${s}» se renueva cada ${n} meses, con tres ofertas.`,
  (s) => `Halfway through tidying the ${s} checklist, will carry on after lunch.`,
  (s, n) => `We decided against outsourcing ${s} support, as the quote was ${n}% over the budget.`,
  (s, n) => `Spare parts for the ${s} unit are on shelf ${n} of the basement store, under lock.`,
  (s, n) => `Acabo de repasar ${n} filas de la hoja de «${s}»; sigo con el resto.`,
  (s, n, team) =>
    `A ${s} alarm that lasts over ${n} seconds pages the ${team} rota, not the office.`,
  (s, n) => `Las quejas sobre «${s}» se contestan por escrito en un plazo de ${n} días hábiles.`,
  (s, _, team) => `Sent the ${s} draft to the ${team} team a moment ago and am waiting to hear.`,
  (s, n) => `The insurer covers ${s} damage only above ${n}00 euros, and asks for photographs.`,
  (s, _, __, day) => `Volunteers may not handle ${s} duties alone; the induction is each ${day}.`,
  (s, n) => `Fixed ${n} typos in the ${s} leaflet. Done for today.`,
];

function filler(count: number): string[] {
  const pick = (from: string[], at: number) => from[at % from.length] ?? "";
  return Array.from({ length: count }, (_, at) => {
    const round = Math.floor(at / (SUBJECTS.length * WORDINGS.length));
    const subject = `${round > 0 ? `site ${round + 1} ` : ""}${pick(SUBJECTS, at)}`;
    const wording = WORDINGS[at % WORDINGS.length];
    return wording?.(subject, 2 + ((at * 7) % 47), pick(TEAMS, at), pick(DAYS, at >> 2)) ?? "";
  });
}

/** A project's memories, spread evenly among those of the others and generated ones. */
export function enlarge(project: Project, all: Project[]): string[] {
  const lists = all.map(({ memories }) => memories.map(({ text }) => text));
  const lacking = Math.max(0, TIMES * project.memories.length - lists.flat().length);
  return [...lists, filler(lacking)]
    .flatMap((texts) => texts.map((text, at) => ({ text, place: (at + 0.5) / texts.length })))
    .sort((a, b) => a.place - b.place)
    .map(({ text }) => text);
}
