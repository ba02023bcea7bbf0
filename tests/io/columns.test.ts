import { describe, expect, test } from "vitest";
import { tableFor } from "../../web/io/read-table.js";
import {
  codesOf,
  csvOf,
  labelled,
  lines,
  quiet,
  read,
  rolesOf,
  seeded,
  valuesOf,
} from "./support.js";

async function column(cells: string[], name = "v", options = {}) {
  const text = `${name}\tother\n${cells.map((cell, i) => `${cell}\tw${i % 2}`).join("\n")}\n`;
  const table = await read(text, options);
  return { table, values: valuesOf(table)[name], role: table.columns[0].role };
}

describe("numbers", () => {
  test.each([
    [
      ["1,234.5", "12", "1,000,000"],
      [1234.5, 12, 1e6],
    ],
    [
      ["1.234,5", "12", "1.234"],
      [1234.5, 12, 1234],
    ],
    [
      ["1 234,5", "2\u00a0000", "3\u202f000,25"],
      [1234.5, 2000, 3000.25],
    ],
    [
      ["1'234.5", "2’000", "12,34,567"],
      [1234.5, 2000, 1234567],
    ],
    [
      ["$1,200.50", "-$3", "($40.00)", "$ 7"],
      [1200.5, -3, -40, 7],
    ],
    [
      [" $   1,200.50 ", " $   -   ", " $   (3.00)"],
      [1200.5, 0, -3],
    ],
    [
      ["1,50 €", "-2 €", "3€"],
      [1.5, -2, 3],
    ],
    [
      ["12.5%", "7 %", "100%"],
      [0.125, 0.07, 1],
    ],
    [
      ["12.5%", "70", "100%"],
      [12.5, 70, 100],
    ],
    [
      ["4.5 kg", "3kg", "12 kg"],
      [4.5, 3, 12],
    ],
    [
      ["+1.5", "−2", "3-", ".5", "5."],
      [1.5, -2, -3, 0.5, 5],
    ],
    [
      ["1,5E-3", "2e2", "1,25E+05"],
      [0.0015, 200, 125000],
    ],
    [
      ["１２.５", "'7", '="8"'],
      [12.5, 7, 8],
    ],
    [
      ["007", "012", "130"],
      [7, 12, 130],
    ],
    [
      ["40°30′N", "12.5° S", "0°0'36\"W", "3.25 E"],
      [40.5, -12.5, -0.01, 3.25],
    ],
    [
      ["1.5", "2.5", "3,5", "4.5"],
      [1.5, 2.5, 3.5, 4.5],
    ],
    [
      ["1.5", "#DIV/0!", "#N/A", "#WERT!", "NA", "-", "?", "null", "NaN", "", "2"],
      [1.5, ...Array(9).fill(null), 2],
    ],
    [
      ["1.5", "inf", "2", "1e999", "3"],
      [1.5, null, 2, null, 3],
    ],
    [
      ["5 kg", "300 g", "7 kg", "8.5 kg"],
      [5, null, 7, 8.5],
    ],
    [
      ["5", "1.2 million", "7", "8.5"],
      [5, null, 7, 8.5],
    ],
  ])("%j", async (cells, expected) => {
    const { values, role } = await column(cells);
    expect([role, values]).toEqual(["number", expected]);
  });

  test("one column's decimals settle another's thousands", async () => {
    expect(valuesOf(await read("a;b\n1.234;2,5\n3.400;1\n")).a).toEqual([1234, 3400]);
    expect(valuesOf(await read("a;b\n1.234;2.5\n3.400;1\n")).a).toEqual([1.234, 3.4]);
  });

  test("a column keeps its own decimal mark", async () => {
    const table = await read("kg;cm;lat\n2,5;1,5;52.520\n3,5;2,5;13.4049\n");
    expect(valuesOf(table).lat).toEqual([52.52, 13.4049]);
  });

  test("a doubt that the separator settles has a notice", async () => {
    const table = await read('a,b\n"1,234",5\n950,6\n');
    expect([valuesOf(table).a, codesOf(table)]).toEqual([[1234, 950], ["assumed-decimal-mark"]]);
  });
});

describe("dates", () => {
  test.each([
    "2024-01-31",
    "2024/1/31",
    "31/01/2024",
    "1/31/2024",
    "1/31/24",
    "31.01.2024",
    "31-Jan-24",
    "31 January 2024",
    "Jan 31, 2024",
    "Wednesday, January 31st, 2024",
    "31. Januar 2024",
    "2024年1月31日",
    "2024-01-31T02:00:00+02:00",
    "1/31/2024 12:00 AM",
    "2024-01-31 00:00:00.000Z",
  ])("%s", async (cell) => {
    const { values, role } = await column([cell, cell, ""]);
    expect([role, values]).toEqual(["date", [Date.UTC(2024, 0, 31), Date.UTC(2024, 0, 31), null]]);
  });

  test("one day past the twelfth settles the order for the column", async () => {
    expect((await column(["01/02/2024", "01/13/2024"])).values[0]).toBe(Date.UTC(2024, 0, 2));
    expect((await column(["01/02/2024", "13/01/2024"])).values[0]).toBe(Date.UTC(2024, 1, 1));
  });
});

describe("categories", () => {
  test.each([
    [
      ["café", "cafe\u0301", "CAFÉ", "café", "tea"],
      ["café", "café", "café", "café", "tea"],
    ],
    [
      ["dark  red", "dark\u00a0red", "dark red", "dark red", "b"],
      [...Array(4).fill("dark red"), "b"],
    ],
    [
      ["y", "Y", "n", "y"],
      ["y", "y", "n", "y"],
    ],
    [
      ["yes", "NA", "no", "?", "#N/A", "yes"],
      ["yes", null, "no", null, null, "yes"],
    ],
    [
      ["YES", "NA", "NO", "YES"],
      ["YES", null, "NO", "YES"],
    ],
    [
      ["+", "-", "+"],
      ["+", "-", "+"],
    ],
    [
      ["0", "1", "3+", "2", "3+", "1.0"],
      ["0", "1", "3+", "2", "3+", "1"],
    ],
    [
      ["18-24", "25-34", "18-24"],
      ["18-24", "25-34", "18-24"],
    ],
  ])("%j", async (cells, expected) => {
    const { values, role } = await column(cells);
    expect([role, values]).toEqual(["category", expected]);
  });
});

test("roles follow from values and names, in any order of the rows", async () => {
  const random = seeded(1);
  const header =
    "patient,CustomerID,store_id,zip,weight,rooms,year,born,kind,site,who,story,Lat,Lng,cluster,x";
  const text = csvOf(header, 60, (index) => {
    const i = (index * 7) % 60;
    return [
      i + 1,
      5000 + 13 * i,
      i % 3,
      `0${1000 + i}`,
      random() * 9,
      i % 5,
      2000 + (i % 4),
      `2020-03-${10 + (i % 9)}`,
      "ab"[i % 2],
      "north",
      `P${i}`,
      `it was day ${i} of the long trial`,
      random() * 90,
      random() * 99,
      i % 4,
      i,
    ];
  });
  expect(rolesOf(await read(text))).toEqual({
    patient: "identifier",
    CustomerID: "identifier",
    store_id: "category",
    zip: "identifier",
    weight: "number",
    rooms: "number",
    year: "date",
    born: "date",
    kind: "category",
    site: "constant",
    who: "identifier",
    story: "text",
    Lat: "latitude",
    Lng: "longitude",
    cluster: "category",
    x: "number",
  });
});

test("a cell of several numbers gives a column for each, and is exported whole", async () => {
  const text = lines(
    'id,embedding,location / a,"[0.5, -1e-3, 2]","52.5, 13.4" / b,"[1.5, 0, 3]", / c,,"1.5, -170"',
  );
  const table = await read(text);
  expect(valuesOf(table)).toMatchObject({
    "embedding.1": [0.5, 1.5, null],
    "embedding.2": [-0.001, 0, null],
    "location.latitude": [52.5, null, 1.5],
  });
  expect(rolesOf(table)["location.longitude"]).toBe("longitude");
  expect((await (await labelled(table)).blob.text()).replace(/,\w+\n/g, "\n")).toBe(text);
});

test("a length and a width are not a place", async () => {
  expect(rolesOf(await read(lines("Länge,Breite / 30.5,12 / 41,18.5")))).toEqual({
    Länge: "number",
    Breite: "number",
  });
});

test("any role can be given", async () => {
  const text = lines("id,legs,size,n / 1,4,big,10 / 2,2,3,20 / 3,4,tiny,35");
  const table = await read(text, { roles: ["ID=number", "size=number", "*=category"] });
  expect(valuesOf(table)).toEqual({
    id: [1, 2, 3],
    legs: ["4", "2", "4"],
    size: [null, 3, null],
    n: ["10", "20", "35"],
  });
  await expect(read(text, { roles: ["leg=text"] })).rejects.toMatchObject({
    code: "unknown-column",
  });
  await expect(read(text, { roles: ["legs=big"] })).rejects.toMatchObject({
    code: "invalid-option",
  });
});

test("missing codes match numbers by value and words in any case, and can change a role", async () => {
  const table = await read(
    lines("a,b,c / -99.0,refused,red / 1.5,Refused,refused / 2,refused,blue / 3,4,red / 4,5.5,red"),
  );
  expect(rolesOf(table).b).toBe("category");
  expect(valuesOf(tableFor(table, { missing: ["-99", "refused"] }, quiet))).toEqual({
    a: [null, 1.5, 2, 3, 4],
    b: [null, null, null, 4, 5.5],
    c: ["red", null, "blue", "red", "red"],
  });
});
