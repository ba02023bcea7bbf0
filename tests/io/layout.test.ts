import { describe, expect, test } from "vitest";
import { codesOf, csvOf, lines, read, seeded, valuesOf } from "./support.js";

const xy = { x: [1.5, 2.25, 9], y: [4, 5.5, -6] };
const bare = { x1: xy.x, x2: xy.y };
const body = "1.5,4 / 2.25,5.5 / 9,-6";
const people = { name: ["Ann", "Bob", "Cy"], age: [31, 45, 27], kg: [60.5, 81, 72] };
const staff = "Ann,31,60.5 / Bob,45,81 / Cy,27,72";

describe("a file is read as its clean form, with", () => {
  test.each([
    ["semicolons and decimal commas", "x;y / 1,5;4 / 2,25;5,5 / 9;-6", xy],
    ["tabs and decimal commas", "x\ty / 1,5\t4 / 2,25\t5,5 / 9\t-6", xy],
    ["spaces and decimal commas", "x y / 1,5 4 / 2,25 5,5 / 9 -6", xy],
    ["the same with no header", "1,5 4,0 / 2,25 5,5 / 9,0 -6,0", bare],
    ["aligned columns", "   x     y /  1.5     4 / 2.25 \t 5.5  /    9    -6", xy],
    ["pipes", "x|y / 1.5|4 / 2.25|5.5 / 9|-6", xy],
    ["quoted decimal commas", 'x,y / "1,5",4 / "2,25","5,5" / 9,-6', xy],
    [
      "a whole number among quoted decimal commas",
      'x,y / "1,5",4 / 17,195 / 2,6',
      { x: [1.5, 17, 2], y: [4, 195, 6] },
    ],
    ["padding and quotes", ' "x" , y  / "1.5" , 4 /  2.25,"5.5" / 9 ,\t-6', xy],
    ["a comma and a space", "1.5, 4 / 2.25, 5.5 / 9, -6", bare],
    ["a sep= line", "sep=; / x;y / 1.5;4 / 2.25;5.5 / 9;-6", xy],
    ["NumPy's header", "# x y / 1.5e+00 4.0e+00 / 2.25e+00 5.5e+00 / 9.0e+00 -6.0e+00", xy],
    ["NumPy's header with commas", `# x,y / ${body}`, xy],
    ["comments", "# made by a logger, v2 / # site 4 / x,y / 1.5,4 / # pause / 2.25,5.5 / 9,-6", xy],
    ["a title", `Results / x,y / ${body}`, xy],
    ["a title with a comma", `Results of the survey, spring 2020 / x,y / ${body}`, xy],
    ["a title with a comma and a gap", `Results, spring /  / x,y / ${body}`, xy],
    ["a title as wide as the header", `Results, spring 2020 / x,y / ${body}`, xy],
    ["a title with a comma above spaces", "Results, May / x y / 1,5 4 / 2,25 5,5 / 9 -6", xy],
    [
      "spaces, decimal commas and quoted commas",
      'x a / 1,5 "No, never" / 2,25 "Yes, often" / 9,0 "No, never"',
      { x: xy.x, a: ["No, never", "Yes, often", "No, never"] },
    ],
    [
      "a title whose year stands above numbers",
      "Results, spring 2020 / a c 1.5 / b d 2.25 / a c 9",
      { x1: ["a", "b", "a"], x2: ["c", "d", "c"], x3: xy.x },
    ],
    ["a padded title", `Results, / , / x,y / ${body}`, xy],
    ["a title and no header", `Results of May / ${body}`, bare],
    ["export details", `Exported,2024-01-31 / Rows,3 /  / x,y / ${body}`, xy],
    [
      "export details with colons",
      `Exported:,2024-01-31, / Rows:,3, / name,age,kg / ${staff}`,
      people,
    ],
    [
      "an instrument's settings",
      `Device,XRF / Voltage,40 / Current,20 /  / name,age,kg / ${staff}`,
      people,
    ],
    [
      "bands as names",
      "Town,<18,>65 / Ayr,3,1 / Ely,4,2",
      { Town: ["Ayr", "Ely"], "<18": [3, 4], ">65": [1, 2] },
    ],
    ["export details and no gap", `Author,Dee / Rows,3 / name,age,kg / ${staff}`, people],
    ["group names above the header", `,Body, / name,age,kg / ${staff}`, people],
    ["repeated group names", `Who,Body,Body / name,age,kg / ${staff}`, people],
    ["units", `x,y / mm,kg / ${body}`, xy],
    ["dashes for units", `name,age,kg / ,-,- / ${staff}`, people],
    ["unusual units", `x,y / furlongs,mol/l / ${body}`, xy],
    ["units after a blank line", `x,y /  / (mm),(kg) / ${body}`, xy],
    ["units of some columns", `name,age,kg / ,years,[kg] / ${staff}`, people],
    [
      "questions under the names",
      `name,age,kg / Your name?,How old are you?,Your weight? / ${staff}`,
      people,
    ],
    ["a totals row", `name,age,kg / ${staff} / Total,103,213.5`, people],
    [
      "totals, means and a note",
      `name,age,kg / ${staff} /  / Summe,103,213.5 / Mean,34,71 / Source: our own`,
      people,
    ],
    ["a total among numbers", `x,y / ${body} / Total,3.5`, xy],
    ["totals with no label", `name,age,kg / ${staff} / ,103,213.5`, people],
    ["totals above the rows", `name,age,kg / Total,103,213.5 / ${staff}`, people],
    ["a subtotal", "name,age,kg / Ann,31,60.5 / Bob,45,81 / Subtotal,76,141.5 / Cy,27,72", people],
    ["the header again", "x,y / 1.5,4 / 2.25,5.5 / x,y / 9,-6", xy],
    ["blank rows", " / x,y /  / 1.5,4 / , /    / 2.25,5.5 / 9,-6 / ,, / ", xy],
    ["trailing separators", "x,y, / 1.5,4, / 2.25,5.5, / 9,-6,", xy],
    ["trailing separators on some rows", "x,y / 1.5,4, / 2.25,5.5,, / 9,-6", xy],
    ["a code fence", `\`\`\`csv / x,y / ${body} / \`\`\``, xy],
    [
      "a database's rule and count",
      " x | y / ---+--- / 1.5 | 4 / 2.25 | 5.5 / 9 | -6 / (3 rows)",
      xy,
    ],
    ["R's row names", '"x" "y" / "1" 1.5 4 / "2" 2.25 5.5 / "3" 9 -6', { x1: [1, 2, 3], ...xy }],
    [
      "R's years as row names",
      '"x" "y" / "1951" 1.5 4 / "1956" 2.25 5.5 / "1957" 9 -6',
      { x1: [1951, 1956, 1957], ...xy },
    ],
    ["repeated names", `x,x / ${body}`, { x: xy.x, x_2: xy.y }],
    [
      "years as names",
      "land,2019,2020 / A,1.5,4 / B,2.25,5.5",
      { land: ["A", "B"], 2019: [1.5, 2.25], 2020: [4, 5.5] },
    ],
    [
      "pandas' numbers as names",
      ",0,1 / 0,1.5,4 / 1,2.25,5.5 / 2,9,-6",
      { x1: [0, 1, 2], 0: xy.x, 1: xy.y },
    ],
    ["one column with decimal commas", "x / 1,5 / 2,25 / 9", { x: xy.x }],
    [
      "one column of names",
      "city / New York / San Jose / Rome",
      { city: ["New York", "San Jose", "Rome"] },
    ],
    [
      "semicolons within cells",
      "tags,x / a;b,1.5 / c;d,2.25 / e;f,9",
      { tags: ["a;b", "c;d", "e;f"], x: xy.x },
    ],
    [
      "commas within cells",
      "who;x / Li, Ann;1.5 / Orr, Bo;2.25",
      { who: ["Li, Ann", "Orr, Bo"], x: [1.5, 2.25] },
    ],
    [
      "stray quotes",
      'size,x / 6\'3",1.5 / "Big" Joe,2.25',
      { size: ["6'3\"", '"Big" Joe'], x: [1.5, 2.25] },
    ],
    [
      "answers and no header",
      "y,n / n,n / y,y / n,y",
      { x1: ["y", "n", "y", "n"], x2: ["n", "n", "y", "y"] },
    ],
    ["MATLAB's comments", `% made by a logger / % site 4 / ${body}`, bare],
    ["a title in small letters", "notes of the day / 1.5 4 / 2.25 5.5 / 9 -6", bare],
    ["points in brackets", "[(1.5, 4), (2.25, 5.5), /  (9, -6)]", bare],
    ["an array as NumPy prints it", "[[ 1.5   4.  ] /  [ 2.25  5.5 ] /  [ 9.   -6.  ]]", bare],
    [
      "a database's frame",
      " x | y / ---+--- / 1.5 | 4 / 2.25 | 5.5 / 9 | -6 / ---+--- / 3 rows in set",
      xy,
    ],
    ["a count of the rows", `name,age,kg / ${staff} / 3 rows selected.`, people],
    ["statistics", `name,age,kg / ${staff} / Average,34,71 / N,3,3`, people],
    [
      "doses as names",
      "who,10 mg,20 mg / A,1.5,4 / B,2,5",
      { who: ["A", "B"], "10 mg": [1.5, 2], "20 mg": [4, 5] },
    ],
    [
      "numbers as names",
      "Sample,1,5 / A,1.5,4 / B,2,5",
      { Sample: ["A", "B"], 1: [1.5, 2], 5: [4, 5] },
    ],
    [
      "a pivot table's subtotals",
      "site,n / North,3 / North,4 / North Total,7 / South,2 / South Total,2 / Grand Total,9",
      { site: ["North", "North", "South"], n: [3, 4, 2] },
    ],
    [
      "wavelengths as names",
      "wavelength,400,450,500 / a,120,135,150 / b,310,330,350 / c,90,100,110",
      {
        wavelength: ["a", "b", "c"],
        400: [120, 310, 90],
        450: [135, 330, 100],
        500: [150, 350, 110],
      },
    ],
    [
      "one year as a name",
      "country,2019 / Peru,33 / Chad,16",
      { country: ["Peru", "Chad"], 2019: [33, 16] },
    ],
    ["means with no label", `name,age,kg / ${staff} / ,34.33,71.17`, people],
    [
      "sums, means and deviations",
      `name,age,kg / ${staff} / ,103,213.5 / ,34.3,71.2 / ,9.45,10.28`,
      people,
    ],
    ["means and no column for a label", `x,y / ${body} / 4.25,1.1667`, xy],
    ["names and no header", staff, { x1: people.name, x2: people.age, x3: people.kg }],
  ])("%s", async (_, text, expected) => {
    expect(valuesOf(await read(lines(text)))).toEqual(expected);
  });
});

describe("no row of data is passed over:", () => {
  test.each([
    ["a first row that counts", "1,2,3 / 5,1,9 / 2,2,7", 3],
    ["a first row of 0, 1", "0,1 / 2.5,3.5 / 4.5,1.5", 3],
    ["a stray word in the first row", "x,y / approx 12,4 / 2,5 / 9,6", 3],
    ["a stray word in the first row, with no header", "approx 12,4 / 2,5 / 9,6", 3],
    ["a word for the only number", "name,score / Ann,absent / Bob,3 / Cy,4 / Di,5", 4],
    ["the same with spaces after the commas", "name, score / Ann, absent / Bob, 3 / Cy, 4", 3],
    ["only a name in the first row, with no header", ",Ann, / 1,Bob,2 / 3,Cy,4 / 5,Di,7", 4],
    ["gaps in the first row", "id,a,b,c / 7,,, / 8,1,2,3 / 9,2,3,4", 3],
    ["gaps in the first row, with no header", "7,,, / 8,1,2,3 / 9,2,3,4", 3],
    ["NA throughout the first row", "x,y / NA,NA / 2,5 / 9,6", 3],
    ["gaps in the last row", `name,age,kg / ${staff} / Di,,`, 4],
    ["a last row that happens to be a sum", "x,y / 1,1 / 2,2 / 3,3", 3],
    ["a word for every number", "name,a,b / S1,<LOD,<LOD / S2,1,2 / S3,2,5", 3],
    ["South Dakota", "state,a,b / NY,1,2 / TX,4,1 / SD,2,7", 3],
    ["a person called Max", `name,age,kg / ${staff} / Max,50,90`, 4],
    ["the answer Average", "rating,n / Good,3 / Average,4 / Poor,1 / Average,2", 4],
    ["a firm called Total", "firm,land,n / Shell,UK,3 / Eni,IT,4 / Total,FR,5", 3],
    ["a word beside a fraction, with no header", "red,inf,3.4 / blue,1.5,2 / red,2,7 / tan,3,1", 4],
    ["words for every number", `name,age,kg / Di,absent,sick / ${staff}`, 4],
    ["a last row with another separator", `x,y / ${body} / 3;4`, 4],
    ["a kind of barley", "kind,n / spelt,3 / rye,4 / 2 row,5", 3],
    ["no answers, first and last", `a,b / ?,? / ${"y,n / n,y / ".repeat(12)}NA,NA`, 26],
    ["a numbered name that is absent, with no header", "S1,absent / S2,3 / S3,4 / S4,5", 4],
    ["two who are absent, with no header", "Ann,absent / Bob,3 / Cy,absent / Di,5 / Ed,4", 5],
    ["one who is absent once, with no header", "Ann,absent,12 / Bob,3,14 / Cy,4,9", 3],
    [
      "a round start, with no header",
      "0,1,2 / 0.1,1.0998,1.995 / 0.2,1.1987,1.9801 / 0.3,1.2955,1.9553 / 0.4,1.3894,1.9211",
      5,
    ],
    [
      "words for the numbers of a later row",
      `name,age,kg / ${staff} / Di,away,unwell / ${staff}`,
      7,
    ],
    ["the centre of a square", "x,y / 0,0 / 100,0 / 0,100 / 100,100 / 50,50", 5],
    [
      "a bridge between two squares",
      "x,y / 0,0 / 0,1 / 1,0 / 1,1 / 10,10 / 10,11 / 11,10 / 11,11 / 5.5,5.5",
      9,
    ],
    [
      "a round point between two groups",
      "a,b,c,d / 0,0,1,0 / 1,0,0,1 / 10,9,10,10 / 10,10,10,10 / 5,5,5,5",
      5,
    ],
    [
      "two runs at the centre of a design",
      "p,t / 1.25,120 / 1.75,120 / 1.25,185 / 1.75,185 / 1.5,152.5 / 1.5,152.5",
      6,
    ],
    [
      "values that double",
      Array.from({ length: 20 }, (_, i) => `${2 ** i},${3 * 2 ** i}`).join(" / "),
      20,
    ],
    [
      "a falling first row in sorted groups, with no header",
      [
        "0.49,0.31,-0.84 / 0.01,0.49,-1.36 / -0.4,-1.26,-0.49",
        ...[100, 200, 300].map(
          (x) => `${x}.39,${400 - x}.52,${x}.42 / ${x}.27,${400 - x}.31,${x}.79`,
        ),
      ].join(" / "),
      9,
    ],
    ["blank lines between groups", "x,y / 1,2 / 2,3 / 4,1 /  / 7,8 / 9,9 / 8,7", 6],
    ["Idaho", "ID,1,2 / TX,4,1 / SD,2,7", 3],
    ["colours that start with #", "colour,n / #ff0000,1 / #00ff00,2", 2],
  ])("%s", async (_, text, rows) => {
    expect((await read(lines(text))).rowCount).toBe(rows);
  });
});

test("each row that is passed over has a notice with its line", async () => {
  const table = await read(
    lines(`Staff /  / name,age,kg / ,years,kg / ${staff} / Total,103,213.5`),
  );
  expect(codesOf(table)).toEqual(["title-rows", "units-row", "footer-rows"]);
  expect(table.notices[2].message).toContain('Line 8 ("Total 103 213.5")');
  expect(table.files[0].reading).toMatchObject({ headerRow: 3, dataRow: 5, footerRows: 1 });
});

test("every guess can be overruled", async () => {
  const text = lines("a,b / 1,2 / 3,4 / Total,6");
  expect((await read(text, { footerRows: 0 })).rowCount).toBe(3);
  expect((await read(text, { header: false, footerRows: 0 })).rowCount).toBe(4);
  expect(valuesOf(await read(text, { headerRow: 2, header: true }))).toEqual({ 1: [3], 2: [4] });
  expect(valuesOf(await read(text, { dataRow: 3 }))).toEqual({ a: [3], b: [4] });
  expect(valuesOf(await read("1,5\n2,5\n", { separator: "semicolon" }))).toEqual({
    x1: [1.5, 2.5],
  });
  expect(valuesOf(await read("1,5\n2,5\n", { decimal: "," }))).toEqual({ x1: [1.5, 2.5] });
  expect(valuesOf(await read("1:5\n2:6\n", { separator: ":" }))).toEqual({
    x1: [1, 2],
    x2: [5, 6],
  });
});

test.each([
  ["x,y / 1,2 / 3,4,5 / 6,7", "ragged-row", /Line 3 has 3 cells/],
  ["x,y / 1,5,2,5 / 1,6,2,4 / 9,1,8,2", "ragged-row", /Line 2 has 4 cells/],
  ["Field notes / x y / 1 2 / 3 5 / 6 7", "ambiguous-header", /"Field notes".*header row/],
  ["field notes / x y / 1 2 / 3 5 / 6 7", "ambiguous-header", /"field notes".*header row/],
  [
    "2020 survey, north / 1,red / 3,tan / 6,red",
    "ambiguous-header",
    /"2020 survey north".*or data/,
  ],
  ["Leaf length  Leaf width / 1  2 / 3  5", "ambiguous-header", /header row/],
  [`x,y / ${body} / u,v / ${body}`, "several-tables", /line 1 and another on line 5/],
  ["Ann,absent / Bob,3 / Cy,4", "ambiguous-header", /"Ann absent".*header on or off/],
  [`name,age,kg / ${staff} / Di,34.33,71.17`, "ambiguous-footer", /Line 5.*footer rows to 0/],
  [
    "100,200 / 0.12,0.53 / 0.47,0.21 / 0.33,0.86 / 0.91,0.44 / 0.65,0.72 / 0.28,0.39",
    "ambiguous-header",
    /"100 200"/,
  ],
  ["a,b,note / 1,2, / 1,234,5, / 6,7,", "ragged-row", /Line 3 has 4 cells/],
  ['x,y / 1,2 / "3,4 / 6,7', "open-quote", /Line 3/],
  ["x;y / 1.234;5 / 2.345;6", "ambiguous-number", /Line 2: "1.234"/],
  ["x\ty / 1,234\t5 / 2,345\t6", "ambiguous-number", /decimal mark/],
])("%j is refused, with the cause", async (text, code, message) => {
  await expect(read(lines(text))).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test.each(["sample,1,2,3", "Land,2019,2020,2021", "400,450,500,550", "0,1,2,3", "350,372,401,466"])(
  "%j is a header above measurements, and the first of those is not",
  async (header) => {
    const random = seeded(3);
    const rows = Array.from({ length: 20 }, () =>
      header.split(",").map(() => (3 * random()).toFixed(3)),
    );
    for (const text of [[header, ...rows], rows]) {
      expect((await read(text.join("\n"))).rowCount).toBe(20);
    }
  },
);

test.each([
  [`x,y / ${body}`, `name,age,kg / ${staff}`, xy, people],
  [`name,age,kg / ${staff}`, `Table 2 / x,y / ${body}`, people, xy],
  [`x,y / ${body}`, `u,v / ${body}`, xy, { u: xy.x, v: xy.y }],
])(
  "%j above %j is refused, with the options that read each",
  async (upper, lower, first, second) => {
    const text = lines(`${upper} /  / ${lower}`);
    const { code, message } = await read(text).catch((error) => error);
    expect(code).toBe("several-tables");
    const [footerRows, headerRow] = message.match(/(?<=rows? to )\d+/g).map(Number);
    expect(valuesOf(await read(text, { footerRows }))).toEqual(first);
    expect(valuesOf(await read(text, { headerRow }))).toEqual(second);
  },
);

test("two surveys in one file are refused", async () => {
  const survey = (names: string, answers: string[]) =>
    csvOf(names, 40, (i) => [i % 2, i % 3, (i >> 2) % 2].map((at) => answers[at]));
  const text = `${survey("a,b,c", ["yes", "no", "both"])}\n${survey("d,e,f", ["low", "high", "mid"])}`;
  await expect(read(text)).rejects.toMatchObject({ code: "several-tables" });
});

test("short rows are filled with missing values, with a notice", async () => {
  const table = await read(lines("a,b,c / 1,2,3 / 4,5 / 6,7,8"));
  expect(valuesOf(table).c).toEqual([3, null, 8]);
  expect(codesOf(table)).toEqual(["short-rows"]);
});

test.each(["12 2", "12"])("the count %j above twelve rows is not one of them", async (count) => {
  const rows = Array.from({ length: 12 }, (_, i) => `${i}.5 ${i % 5}`);
  const table = await read(lines([count, ...rows].join(" / ")));
  expect([table.rowCount, codesOf(table)]).toEqual([12, ["title-rows"]]);
});

test.each([
  ["Staff survey, north / q1,q2", ""],
  ["q1,q2", " / 12,7"],
  ["q1,q2", " / End of report"],
])("a survey between %j and %j has only its answers", async (top, end) => {
  const rows = Array.from({ length: 24 }, (_, i) => [i % 2 ? "yes" : "no", i % 3 ? "yes" : "no"]);
  const table = await read(lines(`${top} / ${rows.join(" / ")}${end}`));
  expect(valuesOf(table)).toEqual({ q1: rows.map(([a]) => a), q2: rows.map(([, b]) => b) });
});

test("measurements that are read as text have a notice", async () => {
  const rows = Array.from({ length: 12 }, (_, i) => `${i}.5 ± 0.2,${i % 5}`);
  expect(codesOf(await read(lines(`mass,n / ${rows.join(" / ")}`)))).toEqual(["near-numbers"]);
});
