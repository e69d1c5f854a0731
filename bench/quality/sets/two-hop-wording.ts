// Model-written. In a statement, A is the subject and B its value. In a question, A is the subject.

export type Kind = "project" | "person" | "company";

export interface Relation {
  type: string;
  from: Kind;
  /** A kind of entity, or plain values that are no entities. */
  to: Kind | string[];
  statements: string[];
  questions: string[];
  /** How a question names the value without knowing it. */
  roundabouts?: string[];
}

const list = (text: string) => text.split("|");

export const relations: Relation[] = [
  {
    type: "LED_BY",
    from: "project",
    to: "person",
    statements: list(
      "{B} leads {A}.|{A} has been run by {B} since spring.|We put {B} in charge of {A}.",
    ),
    questions: list("Who leads {A}?|Who is responsible for {A}?"),
    roundabouts: list("the lead of {A}|the person in charge of {A}|whoever runs {A}"),
  },
  {
    type: "AUDITED_BY",
    from: "project",
    to: "person",
    statements: list(
      "{B} audits {A}.|The audit of {A} was given to {B}.|{B} checks the books of {A}.",
    ),
    questions: list("Who audits {A}?|Who inspects the accounts of {A}?"),
    roundabouts: list("the auditor of {A}|the person who audits {A}"),
  },
  {
    type: "BUILT_FOR",
    from: "project",
    to: "company",
    statements: list("{A} is being built for {B}.|{B} is the client of {A}.|{B} pays for {A}."),
    questions: list("Who is the customer of {A}?|Which company ordered {A}?"),
    roundabouts: list("the client of {A}|the company that pays for {A}|the customer behind {A}"),
  },
  {
    type: "WORKS_AT",
    from: "person",
    to: "company",
    statements: list("{A} works at {B}.|{B} hired {A} last year.|{A} is on the payroll of {B}."),
    questions: list("Where does {A} work?|Who employs {A}?"),
    roundabouts: list("the employer of {A}|the firm where {A} works"),
  },
  {
    type: "LIVES_IN",
    from: "person",
    to: list("Lisbon|Osaka|Quito|Tallinn|Nairobi|Perth|Bergen|Austin"),
    statements: list("{A} lives in {B}.|{A} moved house to {B}.|Home for {A} is a flat in {B}."),
    questions: list("Where does {A} live?|Which city is home to {A}?"),
  },
  {
    type: "AVOIDS",
    from: "person",
    to: list("peanuts|shellfish|gluten|sesame|eggs|dairy"),
    statements: list("{A} is allergic to {B}.|{A} cannot eat {B}.|Never order {B} for {A}."),
    questions: list("What is {A} allergic to?|Which food must {A} avoid?"),
  },
  {
    type: "PLAYS",
    from: "person",
    to: list("cello|trumpet|piano|banjo|oboe|drums"),
    statements: list("{A} plays the {B}.|On Sundays {A} practises the {B}.|{A} takes {B} lessons."),
    questions: list("Which instrument does {A} play?|What music hobby does {A} have?"),
  },
  {
    type: "BASED_IN",
    from: "company",
    to: list("Zurich|Seoul|Denver|Lyon|Accra|Dublin"),
    statements: list("{A} is based in {B}.|The head office of {A} is in {B}."),
    questions: list("Where is {A} headquartered?|In which city is {A} based?"),
  },
  {
    type: "PAYS_IN",
    from: "company",
    to: list("euros|yen|dollars|francs|pounds"),
    statements: list("{A} wants invoices in {B}.|We bill {A} in {B}."),
    questions: list("In which currency do we invoice {A}?|How is {A} billed?"),
  },
  {
    type: "DUE",
    from: "project",
    to: list("January|April|June|August|October"),
    statements: list("{A} is due in {B}.|The deadline of {A} slipped to {B}."),
    questions: list("What is the deadline of {A}?|Which month must {A} ship?"),
  },
];

/** True of anyone, and asked of no one. */
export const chatter = list(
  "{A} came up in the weekly call.|The slides about {A} need another pass.|" +
    "Nobody has replied to the thread on {A}.|The notes on {A} were moved to the shared drive.",
);
