import { html, nothing, type TemplateResult } from "lit-html";
import { describeFormat } from "../../../model/describe-reading.js";
import { type ReadOptions, readParameters } from "../../../model/options.js";
import type { Parameter, ParameterValue } from "../../../model/parameters.js";
import { type Reading, separatorNames } from "../../../model/table.js";
import type { Store } from "../../../state/store.js";
import { parameterField } from "../../../views/parameter-field.js";

type Name = keyof ReadOptions;

const layout: readonly Name[] = ["header", "headerRow", "dataRow", "footerRows"];
const offered: Record<Reading["format"], readonly Name[]> = {
  text: ["separator", "decimal", "encoding", ...layout, "baskets"],
  xlsx: ["decimal", ...layout, "baskets"],
  json: ["decimal"],
  parquet: ["decimal"],
};
/** These leave the columns' names as they are, and so the roles that were given by name. */
const keepsNames: readonly Name[] = ["decimal", "dataRow", "footerRows"];

function change(store: Store, name: Name, value: ParameterValue | undefined): void {
  const { roles, ...read } = store.chosen.peek()?.source.read ?? {};
  // Another sheet is another table.
  const kept = name === "sheet" ? {} : { ...read, ...(keepsNames.includes(name) && { roles }) };
  store.setRead({ ...kept, [name]: value });
}

function field(
  store: Store,
  reading: Reading | undefined,
  name: Name,
  choices?: readonly string[],
): TemplateResult {
  const declared = readParameters.find((parameter): boolean => parameter.name === name)!;
  const parameter: Parameter = choices ? { ...declared, kind: "choice", choices } : declared;
  const inWords = (value: ParameterValue | undefined): ParameterValue | undefined =>
    name === "separator" ? (separatorNames[String(value)] ?? value) : value;
  return parameterField(parameter, {
    given: inWords(store.chosen.value?.source.read?.[name]),
    resolved: inWords(reading?.[name]),
    onChange: (value): void => change(store, name, value),
  });
}

export function sheetField(store: Store, reading: Reading | undefined): unknown {
  const hasChoice = (reading?.sheets?.length ?? 0) > 1 || store.chosen.value?.source.read?.sheet;
  return hasChoice ? field(store, reading, "sheet", reading?.sheets) : nothing;
}

/** `reading` is unknown if the file could not be read, which is when these controls matter most. */
export function readingSection(
  store: Store,
  reading: Reading | undefined,
  hasFailed: boolean,
): TemplateResult {
  const given = store.chosen.value?.source.read ?? {};
  const separators = [...Object.values(separatorNames), ":"];
  return html`<details class="data-reading" ?open=${hasFailed}>
      <summary>How the file is read</summary>
      <div class="field">
        ${reading ? html`<p class="muted small">Read as ${describeFormat(reading)}.</p>` : nothing}
        ${offered[reading?.format ?? "text"].map((name): TemplateResult => field(store, reading, name, name === "separator" ? separators : undefined))}
        <button
          ?hidden=${Object.values(given).every((value): boolean => value === undefined)}
          @click=${(): void => store.setRead({})}
        >Go back to the guesses</button>
      </div>
    </details>`;
}
