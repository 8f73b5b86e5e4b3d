import {
  CamelCasePlugin,
  type IdentifierNode,
  type PluginTransformQueryArgs,
  PostgresQueryCompiler,
  SqliteQueryCompiler,
  type UnknownRow,
} from 'kysely';

// Names are camelCase in the code and snake_case in the database. Kysely's plugin for that copies each query's
// whole tree, which takes longer than SQLite does to answer it. Here the compiler renames as it writes.

class CamelCaseRows extends CamelCasePlugin {
  override transformQuery({ node }: PluginTransformQueryArgs) {
    return node;
  }
  /** No column holds an object, so there is nothing to look into. */
  protected override mapRow(row: UnknownRow) {
    const renamed: UnknownRow = {};
    for (const column in row) renamed[this.camelCase(column)] = row[column];
    return renamed;
  }
  stored(node: IdentifierNode): IdentifierNode {
    return { ...node, name: this.snakeCase(node.name) };
  }
}

export const camelCaseRows = new CamelCaseRows();

export class SqliteCompiler extends SqliteQueryCompiler {
  protected override visitIdentifier(node: IdentifierNode) {
    super.visitIdentifier(camelCaseRows.stored(node));
  }
}

export class PostgresCompiler extends PostgresQueryCompiler {
  protected override visitIdentifier(node: IdentifierNode) {
    super.visitIdentifier(camelCaseRows.stored(node));
  }
}
