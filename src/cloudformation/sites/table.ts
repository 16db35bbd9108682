import { once } from "../../source/lazy.ts";

/** The rows are keyed by a resource type without `AWS::`, a space and the path of a property. */
export function propertyTable<Row>(
  rows: Readonly<Record<string, Row>>,
): (type: string, path: string) => Row | undefined {
  // Most types have no rows, and their many paths need not be looked at.
  const byType = once(() => {
    const tables = new Map<string, Map<string, Row>>();
    for (const [key, row] of Object.entries(rows)) {
      const [type = "", path = ""] = `AWS::${key}`.split(" ");
      tables.set(type, (tables.get(type) ?? new Map<string, Row>()).set(path, row));
    }
    return tables;
  });
  return (type, path) => byType().get(type)?.get(path);
}
