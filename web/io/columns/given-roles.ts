import { createNameFinder, unknownColumn } from "../../model/column-names.js";
import { invalidValue } from "../../model/parameters.js";
import { type ColumnRole, columnRoles } from "../../model/table.js";

export interface GivenRoles {
  byIndex: Map<number, ColumnRole>;
  /** For every column of numbers. */
  numbers: ColumnRole | undefined;
}

/** Reads items such as `legs=category`; a later one overrides an earlier one. */
export function parseRoles(items: readonly string[], names: readonly string[]): GivenRoles {
  const find = createNameFinder(names);
  const given: GivenRoles = { byIndex: new Map(), numbers: undefined };
  for (const item of items) {
    const at = item.lastIndexOf("=");
    const name = item.slice(0, Math.max(at, 0)).trim();
    const role = columnRoles.find((each): boolean => each === item.slice(at + 1).trim());
    if (at < 0 || !role) {
      throw invalidValue(
        "roles",
        `a list of name=role, each role one of ${columnRoles.join(", ")}`,
        item,
      );
    }
    if (find(name) >= 0) given.byIndex.set(find(name), role);
    else if (name === "*") given.numbers = role;
    else throw unknownColumn(name, names);
  }
  return given;
}
