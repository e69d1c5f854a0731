export type Language = "en" | "es";

const wordSet = (list: string) => new Set(list.trim().split(/\s+/));

// Words are listed folded, and negative contractions without their apostrophe.
const ENGLISH = wordSet(`
  a about after again all also am an and any are arent as at be because been before being between
  both but by can cannot cant could couldnt did didnt do does doesnt doing dont during each for from
  had hadnt has hasnt have havent having he her here hers herself him himself his how i if in into
  is isnt it its itself just may me might more most must my myself no nor not of off on onto or
  other our ours ourselves out over shall she should shouldnt so some such than that the their
  theirs them themselves then there these they this those through to too until up upon us very was
  wasnt we were werent what when where whether which while who whom whose why will with wont would
  wouldnt you your yours yourself yourselves
`);

const SPANISH = wordSet(`
  a al algo algun alguna algunas alguno algunos ante antes aquel aquella aqui asi aun aunque cada
  como con contra cual cuales cuando cuanta cuantas cuanto cuantos cuya cuyo de del desde despues
  donde durante e el ella ellas ello ellos en entre era eran eres es esa esas ese eso esos esta
  estaba estaban estamos estan estar estas este esto estos estoy fue fueron fui ha haber habia
  habian han has hasta hay he hemos hubo la las le les lo los mas me mi mis muy ni no nos nosotras
  nosotros nuestra nuestras nuestro nuestros o os otra otras otro otros para pero por porque pues
  que quien quienes se sea segun ser sera si sido sin sino sobre somos son soy su sus tambien tan
  te tenia tengo ti tiene tienen toda todas todo todos tras tu tus u un una unas uno unos usted
  ustedes y ya yo
`);

/** Spanish stop words that English text uses too, and so say nothing about the language. */
const ALSO_ENGLISH = wordSet(`
  al algo ante con e era es ha hay mi o os sea sin son soy tan todo todos u un y ya yo
`);

/** Particles that are a word of one character in Chinese, Japanese or Korean. */
const PARTICLES = new Set("的了是在和吗呢吧么のはがをにでとも은는이가을를의에");

export function isStopWord(word: string, language: Language): boolean {
  return (language === "en" ? ENGLISH : SPANISH).has(word) || PARTICLES.has(word);
}

/** 1 if the word suggests Spanish, -1 if it suggests English, otherwise 0. */
export function spanishVote(word: string): number {
  return Number(SPANISH.has(word) && !ALSO_ENGLISH.has(word)) - Number(ENGLISH.has(word));
}
