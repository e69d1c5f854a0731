// Each entry is a base form and its irregular forms. A form that is mostly another word (left,
// rose, ground, bit, leaves, lives) is not listed.
const ENTRIES = `
  arise arose arisen, awake awoke awoken, beat beaten, become became, begin began begun, bend bent,
  bite bitten, bleed bled, blow blew blown, break broke broken, breed bred, bring brought,
  build built, burn burnt, buy bought, catch caught, choose chose chosen, come came, creep crept,
  deal dealt, dig dug, draw drew drawn, dream dreamt, drink drank drunk, drive drove driven,
  eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, flee fled,
  fly flew flown, forbid forbade forbidden, forget forgot forgotten, forgive forgave forgiven,
  freeze froze frozen, get got gotten, give gave given, go went gone goes, grow grew grown,
  hang hung, hear heard, hide hid hidden, hold held, keep kept, know knew known, lay laid, lead led,
  leap leapt, learn learnt, lend lent, lose lost, make made, mean meant, meet met,
  overcome overcame, override overrode overridden, overwrite overwrote overwritten, pay paid,
  prove proven, rebuild rebuilt, rewrite rewrote rewritten, ride rode ridden, ring rang rung,
  rise risen, run ran, say said, see saw seen, seek sought, sell sold, send sent,
  shake shook shaken, shine shone, shoot shot, show shown, shrink shrank shrunk, sing sang sung,
  sink sank sunk, sit sat, sleep slept, slide slid, speak spoke spoken, spend spent, spin spun,
  stand stood, steal stole stolen, stick stuck, sting stung, strike struck, swear swore sworn,
  sweep swept, swim swam swum, swing swung, take took taken, teach taught, tear tore torn,
  tell told, think thought, throw threw thrown, undergo underwent undergone, understand understood,
  wake woke woken, wear wore worn, weep wept, win won, withdraw withdrew withdrawn,
  write wrote written,
  analysis analyses, bus buses, calf calves, child children, crisis crises, criterion criteria,
  foot feet, goose geese, grandchild grandchildren, half halves, hypothesis hypotheses,
  index indices, knife knives, loaf loaves, man men, matrix matrices, mouse mice,
  phenomenon phenomena, partition partitions, thief thieves, tooth teeth, vertex vertices, wife wives,
  wolf wolves, woman women
`;

/** The base form of each common irregular English form, which no stemmer can reach. */
export const BASE_FORMS = new Map<string, string>();
for (const entry of ENTRIES.split(",")) {
  const [base = "", ...forms] = entry.trim().split(" ");
  for (const form of forms) BASE_FORMS.set(form, base);
}
// "Thought" and "shot" are nouns too, and their plurals must get the same term as they do.
BASE_FORMS.set("thoughts", "think").set("shots", "shoot");
