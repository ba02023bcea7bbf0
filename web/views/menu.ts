import { html, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { FieldEvent } from "./dom.js";

export type Choice = string | readonly [value: string, text: string];

/** A drop-down list. It goes back to `chosen` if the owner does not take up a change. */
export function menu(
  label: string,
  choices: readonly Choice[],
  chosen: unknown,
  onChange: (value: string) => void,
): TemplateResult {
  const option = (choice: Choice): TemplateResult => {
    const [value, text] = typeof choice === "string" ? [choice, choice] : choice;
    return html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`;
  };
  const choose = ({ target }: FieldEvent): void => onChange(target.value);
  return html`<select aria-label=${label} @change=${choose}>${choices.map(option)}</select>`;
}
