import { CoppiceError } from "../../model/errors.js";
import type { Measure } from "../../model/profile.js";
import type { Baskets, Column } from "../../model/table.js";
import { isTable, type Prepared } from "../../session/session.js";
import { plottedColumn } from "../picture/plotted-column.js";

/** A column as the core describes it: by its numbers, or by the item that each row holds. */
export type Variable =
  { kind: "number"; measure: Measure; values: Float64Array } | { kind: "category"; items: Baskets };

/** A column of categories, in the shape of baskets that hold one item each. */
export function asItems(codes: Int32Array, names: string[]): Baskets {
  return { offsets: new Uint32Array(), items: codes, names };
}

function measureOf({ role, isInstant }: Column): Measure {
  if (isInstant) return "date";
  return role === "latitude" || role === "longitude" ? role : "number";
}

/** Every column that can describe a cluster, by name. Each is made when it is called for. */
export function variablesOf({ data, features }: Prepared): Map<string, () => Variable> {
  const variables = new Map<string, () => Variable>();
  if (!isTable(data)) {
    for (const name of features.names) {
      variables.set(name, (): Variable => {
        return { kind: "number", measure: "number", values: plottedColumn(data, name).values };
      });
    }
    return variables;
  }
  for (const column of data.columns) {
    const { name, role, numbers, codes, categories } = column;
    if (role === "identifier" || role === "text" || role === "constant") continue;
    variables.set(
      name,
      (): Variable =>
        codes
          ? { kind: "category", items: asItems(codes, categories!) }
          : { kind: "number", measure: measureOf(column), values: numbers! },
    );
  }
  return variables;
}

export function variableNamed(prepared: Prepared, name: string): Variable {
  const variable = variablesOf(prepared).get(name);
  if (variable) return variable();
  throw new CoppiceError(
    "unknown-column",
    `There is no column '${name}' of numbers, dates or categories.`,
  );
}
