import { describe, expect, test } from "vitest";
import { lines, read } from "./support.js";

describe("baskets", () => {
  const shopping = "milk,bread / tea / bread,jam,milk / jam,tea / milk / eggs,tea,bread,milk";
  const expected = shopping.split(" / ").map((line) => line.split(",").sort());

  async function basketsOf(text: string, options = {}) {
    const { baskets, rowCount } = await read(lines(text), options);
    return Array.from({ length: baskets ? rowCount : 0 }, (_, row) =>
      [...baskets.items.subarray(baskets.offsets[row], baskets.offsets[row + 1])]
        .map((item) => baskets.names[item])
        .sort(),
    );
  }
  const padded = shopping
    .split(" / ")
    .map((line) => [...line.split(","), "", "", ""].slice(0, 4).join())
    .join(" / ");

  test.each([
    ["plain", shopping],
    ["with semicolons", shopping.replaceAll(",", ";")],
    ["with spaces after the commas", shopping.replaceAll(",", ", ")],
    ["padded by a spreadsheet", padded],
    ["under numbered items", `Item 1,Item 2,Item 3,Item 4 / ${padded}`],
    ["below export details", `Shop,North / Day,2024-01-31 /  / ${shopping}`],
    ["in a code fence", `\`\`\` / ${shopping} / \`\`\``],
    ["below group names", `dairy,,bakery / ${shopping}`],
    ["below a title", `Sales in March / ${shopping}`],
    ["under R's names", `V1,V2,V3,V4 / ${padded}`],
    ["under one name", `items / ${shopping}`],
    ["in quotes, one cell a line", `items / "${shopping.replaceAll(" / ", '" / "')}"`],
    ["in other letter case, some twice", shopping.replace("tea /", "Tea,tea /")],
  ])("are recognised %s", async (_, text) => {
    expect(await basketsOf(text)).toEqual(expected);
  });

  const many = new Array(4).fill(shopping).join(" / ");

  test("may each be one cell beside a receipt's number", async () => {
    const rows = many.split(" / ").map((items, i) => `${i},"${items}"`);
    expect((await basketsOf(`id,items / ${rows.join(" / ")}`)).slice(0, 6)).toEqual(expected);
  });

  test("ask about a first line that alone shares no item", async () => {
    await expect(basketsOf(`march / ${many}`)).rejects.toMatchObject({ code: "ambiguous-header" });
    expect(await basketsOf(`march / ${many}`, { headerRow: 1 })).toHaveLength(25);
    expect(await basketsOf(`caviar / ${many} / truffles`)).toHaveLength(26);
  });

  test("have one item for a name with and without its hyphen", async () => {
    const found = await basketsOf(`${shopping} / ice-cream,tea / Ice Cream / ice-cream`);
    expect(found[7]).toEqual(["ice-cream"]);
  });

  test("of item numbers may be parted by spaces", async () => {
    const found = await basketsOf("1 2 5 / 2 / 5 7 / 1 2 5 7 / 7 / 2 7");
    expect(found[3]).toEqual(["1", "2", "5", "7"]);
  });

  test("can be asked for, or ruled out", async () => {
    expect(await basketsOf("a,b / b,c", { baskets: true })).toEqual([
      ["a", "b"],
      ["b", "c"],
    ]);
    expect((await read(lines(padded), { baskets: false })).baskets).toBeUndefined();
  });

  test("are not seen in a survey whose last answers are blank", async () => {
    expect(await basketsOf("q1,q2,q3 / yes,no / no / no,yes,maybe / maybe,no / yes")).toEqual([]);
  });
});
