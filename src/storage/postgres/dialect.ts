import {
  type BinaryOperationNode,
  type FunctionNode,
  Kysely,
  OperatorNode,
  PostgresAdapter,
  PostgresDriver,
  PostgresIntrospector,
  type PostgresPoolClient,
  PostgresQueryCompiler,
  PrimitiveValueListNode,
} from "kysely";
import type { Tables } from "../tables.js";
import type { Link } from "./connection.js";

const listTests: Record<string, string> = { in: " = any(", "not in": " <> all(" };

/** Gives the queries that both engines share the meaning that they have in SQLite. */
class SharedQueryCompiler extends PostgresQueryCompiler {
  /** A list goes as one array, since it may be empty or hold more values than a query may. */
  protected override visitBinaryOperation(node: BinaryOperationNode): void {
    const { leftOperand, operator, rightOperand } = node;
    const test = OperatorNode.is(operator) ? listTests[operator.operator] : undefined;
    if (!test || !PrimitiveValueListNode.is(rightOperand)) {
      super.visitBinaryOperation(node);
      return;
    }
    this.visitNode(leftOperand);
    this.append(test);
    this.appendValue(rightOperand.values);
    this.append(")");
  }

  /** Both sides of a comparison must fold alike, and the columns fold only ASCII. */
  protected override visitFunction(node: FunctionNode): void {
    if (node.func !== "lower") {
      super.visitFunction(node);
      return;
    }
    this.append("lower(");
    this.compileList(node.arguments);
    this.append(' collate "C")');
  }
}

/** Kysely over the connections that `lend` gives. */
export function queryBuilder<Schema = Tables>(
  lend: () => Promise<Omit<Link, "defer">>,
): Kysely<Schema> {
  // A link lacks only the cursors of Kysely's client, which streaming alone would use.
  const connect = lend as unknown as () => Promise<PostgresPoolClient>;
  return new Kysely({
    dialect: {
      createAdapter: () => new PostgresAdapter(),
      createDriver: () => new PostgresDriver({ pool: { connect, async end() {} } }),
      createIntrospector: (db) => new PostgresIntrospector(db),
      createQueryCompiler: () => new SharedQueryCompiler(),
    },
  });
}
