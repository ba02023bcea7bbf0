import { html, nothing, type TemplateResult } from "lit-html";
import { command, libraryCall, type Recipe } from "../../../export/repeat.js";
import type { Cuts } from "../../../model/exports.js";
import type { Outcome } from "../../../state/analysis.js";
import { copyButton } from "../../shell/copy-button.js";

/** A line must not break within a word, least of all between the dashes of a flag. */
function whole(word: string): unknown {
  return word.trim() === "" ? word : html`<span>${word}</span>`;
}

function listing(title: string, text: string): TemplateResult {
  return html`<figure class="field" aria-label=${title}>
    <figcaption>${title}${copyButton(text, "chip")}</figcaption>
    <pre><code>${text.split(/(\s+)/).map(whole)}</code></pre>
  </figure>`;
}

/** The choices that the user made are enough: all others follow from the data. */
export function repeatSection({ job, cut }: Outcome, cuts: Cuts | undefined): TemplateResult {
  const { name, read, join } = job.source;
  const recipe: Recipe = {
    fileName: name,
    read,
    settings: { algorithm: cut.settings.algorithm, ...job.settings },
    join: join && { ...join, fileName: join.data instanceof File ? join.data.name : "second.csv" },
    cuts,
  };
  return html`${listing("Command line", command(recipe))}
    ${join ? nothing : listing("Library", libraryCall(recipe))}
    <p class="note" ?hidden=${job.edits.length === 0}>
      These leave out the cuts that you made by hand. Save the analysis to keep those.
    </p>`;
}
