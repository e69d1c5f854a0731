import { fold } from "../fold.js";
import type { Unit } from "./calendar.js";

/** English and Spanish spellings of a set of values: a pattern for them, and the value of each. */
interface Vocabulary<Value> {
  pattern: string;
  read(spelling: string | undefined): Value | undefined;
}

function vocabulary<Value>(rows: [spellings: string, value: Value][]): Vocabulary<Value> {
  const entries = rows.flatMap(([spellings, value]) =>
    spellings.split("|").map((spelling) => ({ spelling, value })),
  );
  const longestFirst = entries.map(({ spelling }) => spelling).sort((a, b) => b.length - a.length);
  let values: Map<string, Value> | undefined;
  return {
    pattern: `(?:${longestFirst.join("|")})`,
    read(spelling) {
      values ??= new Map(entries.map((entry) => [fold(entry.spelling), entry.value]));
      return spelling === undefined ? undefined : values.get(fold(spelling).replace(/\s+/g, " "));
    },
  };
}

function numbered(first: number, list: string): [string, number][] {
  return list.split(/\s+/).map((spellings, at) => [spellings, first + at]);
}

const MONTH_NAMES = numbered(
  1,
  `january|enero february|febrero march|marzo april|abril may|mayo june|junio july|julio
   august|agosto september|septiembre|setiembre october|octubre november|noviembre
   december|diciembre`,
);
const SHORT_MONTHS = "jan|ene feb mar apr|abr may jun jul aug|ago sep|sept oct nov dec|dic";

export const FULL_MONTH = vocabulary(MONTH_NAMES);
export const MONTH = vocabulary([...MONTH_NAMES, ...numbered(1, SHORT_MONTHS)]);

/** Days after Monday. */
export const WEEKDAY = vocabulary(
  numbered(
    0,
    `monday|lunes tuesday|martes wednesday|miércoles thursday|jueves friday|viernes
     saturday|sábado sunday|domingo`,
  ),
);
export const SHORT_WEEKDAY = vocabulary(numbered(0, "mon tue|tues wed thu|thur|thurs fri sat sun"));

/** The first of three months, in the northern hemisphere. A year's winter holds its January. */
export const SEASON = vocabulary([
  ["winter|invierno", 0],
  ["spring|primavera", 3],
  ["summer|verano", 6],
  ["autumn|fall|otoño", 9],
]);

export const UNIT = vocabulary<Unit>([
  ["minute|minutes|min|mins|minuto|minutos", "minute"],
  ["hour|hours|hr|hrs|hora|horas", "hour"],
  ["day|days|día|días", "day"],
  ["week|weeks|semana|semanas", "week"],
  ["month|months|mes|meses", "month"],
  ["quarter|quarters|trimestre|trimestres", "quarter"],
  ["year|years|año|años", "year"],
]);

const NUMBERS = numbered(
  1,
  `a|an|one|un|una two|dos three|tres four|cuatro five|cinco six|seis seven|siete eight|ocho
   nine|nueve ten|diez eleven|once twelve|doce thirteen|trece fourteen|catorce fifteen|quince`,
);

/** The least and the most that a count in words may mean. */
export const COUNT = vocabulary<[least: number, most: number]>([
  ...NUMBERS.map(([spellings, count]): [string, [number, number]] => [spellings, [count, count]]),
  ["twenty|veinte", [20, 20]],
  ["thirty|treinta", [30, 30]],
  ["a couple of|a couple|couple of|couple|un par de", [2, 3]],
  ["a few|few|unos|unas|unos pocos|unas pocas|algunos|algunas|pocos|pocas", [2, 5]],
  ["several|varios|varias", [3, 7]],
]);

/** -1 for the one before, 0 for the current one and 1 for the next. */
export const DIRECTION = vocabulary([
  ["last|past|this past|previous|pasado|pasada", -1],
  ["this|current|este|esta", 0],
  ["next|coming|this coming|próximo|próxima|que viene", 1],
]);

/** Which third of a period. */
export const THIRD = vocabulary([
  ["early|beginning of|start of|principios de|inicios de|comienzos de", 0],
  ["mid|middle of|mediados de", 1],
  ["late|end of|finales de|fines de", 2],
]);

/** The position of a week in its month, with -1 for the last. */
export const ORDINAL = vocabulary([
  ["first|1st|primera|primer", 0],
  ["second|2nd|segunda|segundo", 1],
  ["third|3rd|tercera|tercer", 2],
  ["fourth|4th|cuarta|cuarto", 3],
  ["last|final|última|último", -1],
]);

/** Hours from the start of today. */
export const NAMED_DAY = vocabulary<[from: number, to: number]>([
  ["today|hoy|tonight|this morning|this afternoon|this evening", [0, 24]],
  ["esta mañana|esta tarde|esta noche", [0, 24]],
  ["yesterday|ayer", [-24, 0]],
  ["last night|anoche", [-6, 6]],
  ["day before yesterday|anteayer|antier|antes de ayer", [-48, -24]],
  ["the other day|el otro día", [-7 * 24, -24]],
  ["tomorrow|mañana", [24, 48]],
  ["day after tomorrow|pasado mañana", [48, 72]],
]);

/** Makes a pattern's accents optional and its spaces any gap. */
export function lenient(pattern: string): string {
  return pattern.replaceAll(" ", "\\s+").replace(/[áéíóúñ]/g, (letter) => {
    return `(?:${letter}|${letter.normalize("NFD")}?)`;
  });
}
