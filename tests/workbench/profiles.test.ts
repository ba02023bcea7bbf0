import { expect, test } from "vitest";
import { generate } from "../../bench/shapes.js";
import { describeTrait, formatShare, valueFormat } from "../../web/model/trait-words.js";
import { closestColumns, crosstab, outliers, profiles } from "../../web/queries/profiles.js";
import { jobOf, session } from "../support/session.js";
import { type Plant, plants, plantsCsv } from "./tables.js";

const rows = plants([50, 30, 20]);
const job = jobOf(plantsCsv(rows), { algorithm: "mst", k: 3, scale: "none" });
const all = { first: 1, count: 20 };

test("a profile gives the size, the medoid and the shares that counting gives", async () => {
  const found = await profiles(session, job, all, 5);
  expect(found.map(({ size }) => size)).toEqual([50, 30, 20]);
  for (const { label, typicalRow, traits } of found) {
    const [own, others] = [true, false].map((is) =>
      rows.filter(({ group }) => (group === label - 1) === is),
    );
    const totals = own!.map((a) =>
      own!.reduce((sum, b) => sum + Math.hypot(a.x - b.x, a.y - b.y), 0),
    );
    expect(rows[typicalRow]).toBe(own![totals.indexOf(Math.min(...totals))]);
    expect(traits.map(({ column }) => column)).toEqual(["x", "soil", "y"]);
    for (const trait of traits) {
      const axis = trait.column as "x" | "y";
      const has = (row: Plant) =>
        trait.kind === "number"
          ? row[axis] >= trait.low && row[axis] <= trait.high
          : trait.kind === "category" && row.soil === trait.value;
      expect(trait.share).toBeCloseTo(own!.filter(has).length / own!.length, 12);
      expect(trait.otherShare).toBeCloseTo(others!.filter(has).length / others!.length, 12);
      expect(trait.isClustered).toBe(trait.column !== "soil");
    }
  }
});

test("traits are told in plain words", async () => {
  const [first, middle, last] = (await profiles(session, job, all, 2)).map(({ traits }) =>
    traits.map(describeTrait),
  );
  expect(first![0]!.headline).toBe("Lower x");
  expect(middle![0]!.headline).toMatch(/^x from 20\.\d+ to 22\.\d+$/);
  expect(last![0]!.headline).toBe("Higher x");
  expect(first![1]).toMatchObject({
    headline: "soil: mostly “clay”",
    evidence: "In 90% of its rows, 0% of the others.",
  });
});

test("blanks are told apart from answers, and a lone row is not spoken of in shares", async () => {
  const answer = ({ group }: Plant, at: number) =>
    group === 2 && at % 4 > 0 ? "" : group === 2 ? "No" : "Yes";
  const lines = rows.map(
    (row, at) => `${row.x},${row.y},${answer(row, at)},${["a", "b"][at % 2]}\n`,
  );
  const survey = jobOf(`x,y,Pruned?,side\n${lines.join("")}200,1,Maybe,a\n`, {
    ...job.settings,
    k: 4,
    columns: ["x", "y"],
  });
  const found = await profiles(session, survey, all, 4);
  expect(found.map(({ blanks }) => blanks)).toEqual([[], [], ["Pruned?"], []]);
  const [third, lone] = found
    .slice(2)
    .map(({ traits }) => describeTrait(traits.find(({ column }) => column === "Pruned?")!));
  expect([third!.headline, third!.evidence]).toEqual([
    "Pruned? always “No”",
    "In 100% of its 5 rows with a value, 0% of the others.",
  ]);
  expect([lone!.headline, lone!.evidence]).toEqual(["Pruned? “Maybe”", "In no other row."]);
  expect(await closestColumns(session, survey)).toEqual(["Pruned?", "side"]);
});

test("a page of clusters is the same as its part of all", async () => {
  expect(await profiles(session, job, { first: 2, count: 9 }, 3)).toEqual(
    (await profiles(session, job, all, 3)).slice(1),
  );
  expect(await profiles(session, job, { first: 9, count: 9 }, 3)).toEqual([]);
});

test("clusters are crossed with categories and with bands of numbers", async () => {
  const soil = await crosstab(session, job, "soil", all);
  expect(soil.headings).toEqual(["clay", "loam", "sand"]);
  expect(soil.rows.map(({ counts }) => counts)).toEqual(
    [0, 1, 2].map((group) =>
      soil.headings.map(
        (name) => rows.filter((row) => row.group === group && row.soil === name).length,
      ),
    ),
  );
  const x = await crosstab(session, job, "x", all);
  expect(x.totals).toEqual([20, 20, 20, 20, 20]);
  expect(x.rows.map(({ counts }) => counts)).toEqual([
    [20, 20, 10, 0, 0],
    [0, 0, 10, 20, 0],
    [0, 0, 0, 0, 20],
  ]);
  await expect(crosstab(session, job, "z", all)).rejects.toMatchObject({ code: "unknown-column" });
});

test("a planted stray heads the outliers", async () => {
  const stray = { x: 1, y: 12, soil: "clay", group: 0 };
  const found = await outliers(session, jobOf(plantsCsv([...rows, stray]), job.settings), 5);
  expect(found.rows[0]).toBe(100);
  expect(found.reach[0]).toBeCloseTo(
    Math.min(...rows.map(({ x, y }) => Math.hypot(x - 1, y - 12))),
    9,
  );
});

test("the thin edge of a Gaussian cloud is not called outlying", async () => {
  const cloud = jobOf(generate("blobs", 6000, 2), { algorithm: "genie", k: 12 });
  expect((await outliers(session, cloud, 5)).count).toBeLessThan(6000 / 100);
});

test("figures are never rounded into a falsehood", () => {
  expect([0, 0.001, 0.5, 0.999, 1].map(formatShare)).toEqual(["0%", "<1%", "50%", ">99%", "100%"]);
  const close = [1700000000.001, 1700000000.002];
  expect(close.map(valueFormat(close, "number"))).toEqual([
    "1,700,000,000.001",
    "1,700,000,000.002",
  ]);
  expect(valueFormat([0, 864e6], "date")(864e6)).toBe("1970-01-11");
});
