import type { Page } from "../content/records/list.js";
import type { Row } from "./row.js";

// The types of the SDK's and the HTTP client's functions, from the catalogue's rows.

type Params<Word> = Word extends `/${string}{${infer Name}}${infer Rest}`
  ? [Name, ...Params<`/${Rest}`>]
  : Word extends `/${string}`
    ? []
    : [Word];

/** The names of the arguments in a signature, whose first word is its method. */
type Names<Signature> = Signature extends `${string} ${infer Rest}`
  ? Rest extends `${infer Word} ${string}`
    ? [...Params<Word>, ...Names<Rest>]
    : Params<Rest>
  : [];

/** An editor shows these labels. A type cannot make one from a string. */
interface Labelled<T> {
  ref: [ref: T];
  name: [name: T];
  id: [id: T];
  path: [path: T];
  url: [url: T];
  key: [key: T];
  agent: [agent: T];
  from: [from: T];
  to: [to: T];
  version: [version: T];
  question: [question: T];
}

type Argument<Name, T> = Name extends keyof Labelled<T> ? Labelled<T>[Name] : [value: T];

type Leading<All, Input> = All extends [infer Name, ...infer Rest]
  ? Name extends keyof Input
    ? undefined extends Input[Name]
      ? Partial<Argument<Name, Input[Name]>>
      : [...Argument<Name, Input[Name]>, ...Leading<Rest, Input>]
    : [...Argument<Name, string>, ...Leading<Rest, Input>]
  : [];

type Options<Rest> = [keyof Rest] extends [never]
  ? []
  : Record<never, never> extends Rest
    ? [options?: Rest]
    : [input: Rest];

type Without<Input, Keys> = [Keys] extends [never]
  ? Input
  : { [Key in keyof Input as Exclude<Key, Keys>]: Input[Key] };

type Arguments<All extends unknown[], Input, Own> =
  | [
      ...Leading<All, Input>,
      ...Options<Without<Input, All[number] | (Own extends { fixed: infer F } ? keyof F : never)>>,
    ]
  | (Own extends { takesObject: true } ? [input: Input] : never);

type Only<Result, Type> = Result extends { type: unknown }
  ? Extract<Result, { type: Type }>
  : Result extends Page<infer Entry extends { type: unknown }>
    ? Page<Extract<Entry, { type: Type }>>
    : Result;

type Given<Result, Own> = Own extends { gives: readonly (infer Type)[] }
  ? Only<Result, Type>
  : Result;

type Method<Signature, Operation, Own> = Operation extends (
  session: never,
  input: infer Input,
) => Promise<infer Result>
  ? (
      ...args: Arguments<Names<Signature>, Input, Own>
    ) => Own extends { streams: true } ? Result : Promise<Given<Result, Own>>
  : never;

/** A group of rows as functions. */
export type Methods<Rows> = {
  [Key in keyof Rows]: Rows[Key] extends Row<infer Signature, infer Module, infer Name, infer Own>
    ? Method<Signature, Module[Name & keyof Module], Own>
    : Methods<Rows[Key]>;
};

/** The rows that have a route. */
export type Routed<Rows> = {
  [Key in keyof Rows as Rows[Key] extends { signature: `SDK${string}` }
    ? never
    : Key]: Rows[Key] extends { signature: string } ? Rows[Key] : Routed<Rows[Key]>;
};
