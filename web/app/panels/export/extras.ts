// What can be added to the exported rows: more cuts, the algorithm's own figures, and names.

import { type Signal, signal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { algorithmNamed } from "../../../algorithms/index.js";
import { toCoppiceError } from "../../../model/errors.js";
import type { Cuts, ExportOptions } from "../../../model/exports.js";
import { type NumberParameter, parseValue } from "../../../model/parameters.js";
import type { Outcome } from "../../../state/analysis.js";
import type { FieldEvent } from "../../../views/dom.js";
import { type Choice, menu } from "../../../views/menu.js";

interface Typed {
  algorithm: unknown;
  parameter: string;
  text: string;
}

function example({ kind, min, max }: NumberParameter): string {
  if (max === undefined) return "4, 7, 15";
  const values = [0.3, 0.5, 0.7].map((share): number => min + share * (max - min));
  return values.map((value): string => value.toFixed(kind === "integer" ? 0 : 1)).join(", ");
}

/** What was typed may be for another file or algorithm, and counts only where it applies. */
export class Extras {
  readonly #typed: Signal<Typed | undefined> = signal();
  readonly #nameColumn: Signal<string> = signal("");
  readonly #details: Signal<boolean> = signal(false);

  /** Throws if the cuts are not values of their parameter. */
  options(outcome: Outcome): ExportOptions {
    return {
      cuts: this.#cuts(outcome),
      details: this.#details.value && !!algorithmNamed(outcome.cut.settings.algorithm)!.rowDetails,
      nameColumn: outcome.outline.columns.find(({ name }) => name === this.#nameColumn.value)?.name,
    };
  }

  fault(outcome: Outcome): string | undefined {
    try {
      this.#cuts(outcome);
      return undefined;
    } catch (thrown) {
      return toCoppiceError(thrown).message;
    }
  }

  rowControls(outcome: Outcome): TemplateResult {
    const { all, chosen, text } = this.#parameters(outcome);
    const type = (parameter: string, typed: string): void => {
      this.#typed.value = { algorithm: outcome.cut.settings.algorithm, parameter, text: typed };
    };
    const choices = all.map(({ name, label }): Choice => [name, label]);
    const fault = this.fault(outcome);
    const toggle = (): void => {
      this.#details.value = !this.#details.value;
    };
    return html`<fieldset class="cuts">
        <legend>Add memberships at other cuts</legend>
        ${menu("Parameter of the other cuts", choices, chosen.name, (name): void => type(name, text))}
        <input
          aria-label="Other cuts"
          aria-invalid=${!!fault}
          aria-describedby="cuts-fault"
          placeholder="Such as ${example(chosen)}"
          .value=${live(text)}
          @input=${({ target }: FieldEvent): void => type(chosen.name, target.value)}
        />
      </fieldset>
      <p id="cuts-fault" class="note" ?hidden=${!fault}>${fault}</p>
      <label class="check" ?hidden=${!algorithmNamed(outcome.cut.settings.algorithm)!.rowDetails}>
        <input type="checkbox" .checked=${live(this.#details.value)} @change=${toggle} />
        Add the algorithm's own figures for each row
      </label>`;
  }

  treeControls({ outline: { columns } }: Outcome): TemplateResult | typeof nothing {
    const usual = columns.find(({ role }): boolean => role === "identifier")?.name;
    const others = columns.filter(({ name }): boolean => name !== usual);
    if (others.length === 0) return nothing;
    const choices: Choice[] = [
      ["", usual ?? "their numbers"],
      ...others.map(({ name }): string => name),
    ];
    const choose = (name: string): void => {
      this.#nameColumn.value = name;
    };
    return html`<label class="naming">Name rows by ${menu("Name rows by", choices, this.#nameColumn.value, choose)}</label>`;
  }

  /** Until the user says, the cuts are of the parameter that they last set, or the main one. */
  #parameters({ cut, job }: Outcome): {
    all: NumberParameter[];
    chosen: NumberParameter;
    text: string;
  } {
    const all = algorithmNamed(cut.settings.algorithm)!.parameters.filter(
      (parameter): parameter is NumberParameter => "min" in parameter,
    );
    const typed =
      this.#typed.value?.algorithm === cut.settings.algorithm ? this.#typed.value : undefined;
    const usual = cut.dataKind === "alleles" ? "threshold" : undefined;
    const chosen =
      all.find(({ name }): boolean => name === typed?.parameter) ??
      all.find(({ name, main }): boolean => !!main && job.settings[name] !== undefined) ??
      all.find(({ name }): boolean => name === usual) ??
      all[0]!;
    return { all, chosen, text: typed?.text ?? "" };
  }

  #cuts(outcome: Outcome): Cuts | undefined {
    const { chosen, text } = this.#parameters(outcome);
    // Where semicolons part the values, commas are decimal marks.
    const items = text.includes(";") ? text.replaceAll(",", ".") : text;
    const values = items.split(/[\s,;]+/).filter(Boolean);
    if (values.length === 0) return undefined;
    return {
      parameter: chosen.name,
      values: values.map((item): number => parseValue(chosen, item) as number),
    };
  }
}
