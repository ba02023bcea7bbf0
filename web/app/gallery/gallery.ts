import { html, nothing, type TemplateResult } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import type { Settings } from "../../model/options.js";
import type { Opener } from "../opener.js";
import { sampleNamed } from "../samples.js";
import { showDialog } from "../shell/dialog.js";
import { type Lesson, lessons, type Trial } from "./lessons.js";
import { Thumbnails } from "./thumbnails.js";
import "./gallery.css";

export function showGallery(opener: Opener): void {
  const thumbnails = new Thumbnails();

  function card({ sample: name, sentence, trials, credit }: Lesson): TemplateResult {
    const sample = sampleNamed(name)!;
    const settingsOf = (trial: Trial): Settings => ({ ...sample.settings, ...trial.settings });
    let host: HTMLElement;
    const picture = (trial: Trial): void => thumbnails.show(host, sample, settingsOf(trial));
    const place = (element: Element | undefined): void => {
      if (!element) return;
      host = element as HTMLElement;
      picture(trials[0]!);
    };
    const open = (trial: Trial): void => {
      dialog.close();
      void opener.openSample(sample, settingsOf(trial));
    };
    const chip = (trial: Trial): TemplateResult => html`<button
      class="chip ${trial.wins ? "wins" : "fails"}"
      aria-label="${trial.label} ${trial.wins ? "wins" : "fails"} on ${sample.title}"
      @click=${(): void => open(trial)}
      @pointerenter=${(): void => picture(trial)}
      @pointerleave=${(): void => picture(trials[0]!)}
      @focus=${(): void => picture(trial)}
    >${trial.label} <b>${trial.wins ? "wins" : "fails"}</b></button>`;
    return html`<li>
      <div class="thumbnail" aria-hidden="true" ${ref(place)}></div>
      <h4><button class="cover" @click=${(): void => open(trials[0]!)}>${sample.title}</button></h4>
      <p class="small">${sentence}</p>
      <div class="row">${trials.map(chip)}</div>
      ${credit ? html`<p class="muted credit">${credit}</p>` : nothing}
    </li>`;
  }

  const shelves = Object.entries(lessons).map(
    ([title, shelf]): TemplateResult => html`<h3>${title}</h3><ul>${shelf.map(card)}</ul>`,
  );
  const dialog = showDialog(
    "Samples",
    html`<p class="muted">No algorithm suits every table. Each sample shows where one wins or fails.</p>
      ${shelves}`,
  );
  dialog.classList.add("gallery");
  dialog.addEventListener("close", (): void => thumbnails.destroy());
}
