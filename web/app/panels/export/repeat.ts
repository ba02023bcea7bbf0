import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { command, libraryCall, type Recipe } from "../../../export/repeat.js";
import type { Cuts } from "../../../model/exports.js";
import type { Outcome } from "../../../state/analysis.js";

async function copy({ currentTarget }: Event, text: string): Promise<void> {
  const button = currentTarget as HTMLButtonElement;
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(button.closest("figure")!.querySelector("pre")!);
    button.textContent = "Copy it by hand";
  }
}

/** A line must not break within a word, least of all between the dashes of a flag. */
function whole(word: string): unknown {
  return word.trim() === "" ? word : html`<span>${word}</span>`;
}

function listing(title: string, text: string): unknown {
  const onCopy = (event: Event): Promise<void> => copy(event, text);
  return keyed(
    text,
    html`<figure class="field" aria-label=${title}>
      <figcaption>${title}<button class="chip" aria-live="polite" @click=${onCopy}>Copy</button></figcaption>
      <pre><code>${text.split(/(\s+)/).map(whole)}</code></pre>
    </figure>`,
  );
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
