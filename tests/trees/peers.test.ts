// Against the stored answers of scikit-learn and the hdbscan package; see peer-answers.py.
import { sum } from "d3";
import { expect, test } from "vitest";
import { tree } from "../../web/queries/clustering.js";
import { result } from "../../web/queries/result.js";
import { agreement, quality } from "../../web/queries/scores.js";
import { jobOf, session } from "../support/session.js";
import { renumbered } from "./partitions.js";
import answers from "./peer-answers.json" with { type: "json" };

const cases = answers.sets.flatMap(({ cases, ...data }) =>
  cases.map((answer) => [JSON.stringify(answer.settings), data, answer]),
);

test.each(cases)("hdbscan with %s is scikit-learn's apart from ties", async (_, data, answer) => {
  const job = jobOf(data, { algorithm: "hdbscan", ...answer.settings });
  const { labels, details } = (await result(session, job)).result;
  expect(sum((await tree(session, job)).weight) / answer.weight).toBeCloseTo(1, 10);

  const isSteady = (_, row) => answer.labels[row] !== null;
  expect(labels.filter(isSteady).length).toBeGreaterThan(0.97 * labels.length);
  expect(renumbered(labels.filter(isSteady))).toEqual(renumbered(answer.labels.filter(isSteady)));
  for (const [row, strength] of answer.strengths?.entries() ?? []) {
    if (strength !== null) expect(details.strength[row]).toBeCloseTo(strength, 4);
  }
});

test("scores are the peers'", async () => {
  const [{ values, dimensions }] = answers.sets;
  const { settings, silhouette, dbcv, adjustedRandWithHalves, outlierScores } = answers.scores;
  const job = jobOf({ values, dimensions }, { algorithm: "hdbscan", ...settings });
  const ours = await quality(session, job);
  expect(ours.silhouette).toBeCloseTo(silhouette, 10);
  expect(ours.dbcv).toBeCloseTo(dbcv, 7);
  expect(ours.notices).toEqual([]);

  const halves = Int32Array.from(outlierScores, (_, row) => values[2 * row + 1] > 4);
  expect((await agreement(session, job, halves)).adjustedRand).toBeCloseTo(
    adjustedRandWithHalves,
    10,
  );
});

test("outlier scores are the hdbscan package's", async () => {
  const [{ values, dimensions }] = answers.sets;
  const job = jobOf({ values, dimensions }, { algorithm: "hdbscan", ...answers.scores.settings });
  const { labels, details } = (await result(session, job)).result;
  // For noise the package passes over some of the denser clusters below, which the paper counts.
  const isMember = (_, row) => labels[row] > 0;
  expect([...details.outlierScore.filter(isMember)]).toEqual(
    answers.scores.outlierScores.filter(isMember).map((score) => expect.closeTo(score, 4)),
  );
});
