import { html, nothing, type TemplateResult } from "lit-html";
import type { Algorithm } from "../../../model/algorithm.js";
import { formatCount, plural } from "../../../model/format.js";
import type { Candidate } from "../../../model/scores.js";
import { waiting } from "../../../stage/waiting.js";
import type { Asked } from "../../../state/follow.js";

/** A line of every card. */
export interface Measure {
  name: string;
  of(candidate: Candidate): number | null | undefined;
  /** The highest among the cards, as it is printed. */
  best?: string;
}

export interface Card {
  algorithm: Algorithm;
  thumbnail: HTMLElement;
  asked: Asked<Candidate>;
  measures: readonly Measure[];
  isInUse: boolean;
  onPick(): void;
}

export function formatScore(score: number | null | undefined): string {
  return typeof score === "number"
    ? score.toFixed(2).replace(/^-(0\.00$)?/, (_, zero) => zero ?? "−")
    : "–";
}

export function describeClusters({ clusters: { sizes } }: Candidate): string {
  const unplaced = sizes[0] ? `, ${formatCount(sizes[0])} in none` : "";
  return `${plural(sizes.length - 1, "cluster")}${unplaced}`;
}

function line({ name, of, best }: Measure, candidate: Candidate): TemplateResult {
  const score = formatScore(of(candidate));
  const value =
    score === best
      ? html`<strong>${score}</strong><span class="visually-hidden"> (highest)</span>`
      : score;
  return html`<dt title=${name}>${name}</dt><dd class="number">${value}</dd>`;
}

export function card({
  algorithm,
  thumbnail,
  asked,
  measures,
  isInUse,
  onPick,
}: Card): TemplateResult {
  const candidate = asked.error ? undefined : (asked.answer ?? asked.previous);
  return html`<li class="candidate" aria-label=${algorithm.title} aria-busy=${!asked.answer && !asked.error}>
    <button
      title=${algorithm.whenToChoose}
      aria-pressed=${isInUse}
      ?disabled=${!candidate}
      @click=${onPick}
    >
      <span class="small">${isInUse ? "In use" : "Use"}</span> <strong>${algorithm.title}</strong>
    </button>
    <div class=${asked.answer ? "" : "stale"} ?hidden=${!candidate}>
      ${thumbnail}
      <p class="small">${candidate ? describeClusters(candidate) : nothing}</p>
      <dl class="small">${candidate ? measures.map((each) => line(each, candidate)) : nothing}</dl>
    </div>
    ${candidate ? nothing : waiting(asked)}
  </li>`;
}
