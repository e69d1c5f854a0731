import { bytesOf } from "./floats.js";

type Attributes = Record<string, number | number[] | { float: number }>;
type TensorData = Float32Array | Int8Array | BigInt64Array;

// Field numbers and type codes in this file are those of onnx.proto.
const FLOAT = 1;
const INT8 = 3;
const INT64 = 7;
const MICROSOFT = "com.microsoft";
const microsoftOperators = new Set(["DynamicQuantizeMatMul", "MultiHeadAttention", "Gelu"]);

/** Collects nodes and constants, and writes them as an ONNX model. Values go by their names. */
export class OnnxGraph {
  readonly #fields: Buffer[] = [];
  #names = 0;

  constant(data: TensorData, dimensions = [data.length]): string {
    const name = this.#newName();
    const type = data instanceof Float32Array ? FLOAT : data instanceof Int8Array ? INT8 : INT64;
    const shape = dimensions.map((size) => integer(1, size));
    const raw = message(9, bytesOf(data));
    this.#fields.push(message(5, ...shape, integer(2, type), text(8, name), raw));
    return name;
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  node(operator: string, inputs: string[], attributes: Attributes = {}, output?: string): string {
    const name = output ?? this.#newName();
    this.#fields.push(
      message(
        1,
        ...inputs.map((input) => text(1, input)),
        text(2, name),
        text(4, operator),
        ...Object.entries(attributes).map(([key, value]) => attribute(key, value)),
        text(7, microsoftOperators.has(operator) ? MICROSOFT : ""),
      ),
    );
    return name;
  }

  /** The model at IR version 8 and opset 17, with one float input and one float output. */
  serialize(input: string, output: string): Buffer {
    const floatValue = (field: number, name: string) =>
      message(field, text(1, name), message(2, message(1, integer(1, FLOAT))));
    const ends = [floatValue(11, input), floatValue(12, output)];
    return Buffer.concat([
      integer(1, 8),
      message(7, text(2, "encoder"), ...this.#fields, ...ends),
      message(8, text(1, ""), integer(2, 17)),
      message(8, text(1, MICROSOFT), integer(2, 1)),
    ]);
  }

  #newName(): string {
    return `v${this.#names++}`;
  }
}

function attribute(name: string, value: Attributes[string]): Buffer {
  const typed = (type: number, ...fields: Buffer[]) =>
    message(5, text(1, name), ...fields, integer(20, type));
  if (typeof value === "number") return typed(2, integer(3, value));
  if (Array.isArray(value)) return typed(7, ...value.map((item) => integer(8, item)));
  return typed(1, varint(2 * 8 + 5), bytesOf(Float32Array.of(value.float)));
}

function varint(value: number): Buffer {
  const bytes: number[] = [];
  let rest = value;
  for (; rest >= 128; rest = Math.floor(rest / 128)) bytes.push((rest % 128) + 128);
  return Buffer.from([...bytes, rest]);
}

function integer(field: number, value: number): Buffer {
  return Buffer.concat([varint(field * 8), varint(value)]);
}

function message(field: number, ...parts: Buffer[]): Buffer {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return Buffer.concat([varint(field * 8 + 2), varint(length), ...parts]);
}

function text(field: number, value: string): Buffer {
  return message(field, Buffer.from(value));
}
