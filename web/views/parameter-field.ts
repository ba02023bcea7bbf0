import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import {
  type NumberParameter,
  type Parameter,
  type ParameterValue,
  printValue,
  readValue,
} from "../model/parameters.js";
import type { FieldEvent } from "./dom.js";
import { menu } from "./menu.js";
import { sliderRange } from "./slider-range.js";
import { typedValue } from "./typed-value.js";

export interface FieldState {
  /** What the user set. */
  given: ParameterValue | undefined;
  /** What is in effect while nothing is given. */
  resolved?: ParameterValue | undefined;
  /** The most that a whole number can usefully be, such as the number of rows. */
  limit?: number | undefined;
  unit?: string | undefined;
  /** `undefined` makes it automatic again. Values are unchecked. */
  onChange(value: ParameterValue | undefined): void;
}

function shorten(value: ParameterValue | undefined): string {
  if (value === undefined) return "";
  const isLong = typeof value === "number" && !Number.isInteger(value);
  return isLong ? String(+value.toPrecision(4)) : printValue(value);
}

function textBox(parameter: Parameter, { given, resolved, onChange }: FieldState): TemplateResult {
  const isNumber = "min" in parameter;
  const text = given === undefined ? (isNumber ? shorten(resolved) : "") : printValue(given);
  const commit = ({ target }: FieldEvent): void => {
    const typed = target.value;
    // The box goes back to what is in effect, should the typed value be refused.
    target.value = text;
    onChange(typed === "" ? undefined : readValue(parameter, typed));
  };
  return html`<input
    type=${isNumber ? "number" : "text"}
    class=${given === undefined ? "automatic" : ""}
    min=${isNumber ? parameter.min : nothing}
    max=${(isNumber && parameter.max) || nothing}
    step=${isNumber ? (parameter.kind === "integer" ? 1 : "any") : nothing}
    aria-label=${parameter.label}
    aria-description=${parameter.help}
    placeholder=${shorten(resolved) || "Auto"}
    ${typedValue(text)}
    @change=${commit}
  />`;
}

function slider(parameter: NumberParameter, state: FieldState): TemplateResult | typeof nothing {
  const value = state.given ?? state.resolved;
  const known = typeof value === "number" ? value : undefined;
  // With neither a value nor bounds there is no telling what scale a slider should have.
  if (known === undefined && parameter.kind === "number" && !parameter.max) return nothing;
  return html`<input
    type="range"
    class=${known === undefined ? "unset" : ""}
    aria-label=${parameter.label}
    ${sliderRange(parameter, known, state.limit)}
    @input=${({ target }: FieldEvent): void => state.onChange(target.valueAsNumber)}
  />`;
}

function choice(label: string, choices: readonly string[], state: FieldState): TemplateResult {
  const { given, resolved, onChange } = state;
  const automatic = given === undefined && resolved !== undefined ? `Auto (${resolved})` : "Auto";
  const named = choices.filter((name): boolean => name !== "auto");
  return menu(label, [["", automatic], ...named], given ?? "", (value): void =>
    onChange(value || undefined),
  );
}

function control(parameter: Parameter, state: FieldState): TemplateResult {
  const { given, resolved, onChange } = state;
  if (parameter.kind === "boolean") {
    return html`<label class="check">
      <input
        type="checkbox"
        aria-description=${parameter.help}
        .checked=${live((given ?? resolved) === true)}
        @change=${({ target }: FieldEvent): void => onChange(target.checked)}
      />${parameter.label}
    </label>`;
  }
  const name = html`<span class="parameter-name">${parameter.label}${state.unit && ` (${state.unit})`}</span>`;
  if (parameter.kind === "choice") {
    return html`${name}${choice(parameter.label, parameter.choices, state)}`;
  }
  const reset = ({ target }: FieldEvent): void => {
    // The button is about to go. On a touch screen, focusing the box would raise the keyboard.
    if (target.matches(":focus-visible")) (target.nextElementSibling as HTMLElement).focus();
    onChange(undefined);
  };
  return html`${name}
    <button
      type="button"
      class="quiet small reset"
      aria-label="Auto: ${parameter.label}"
      ?hidden=${given === undefined}
      @click=${reset}
    >Auto</button>
    ${textBox(parameter, state)}${"min" in parameter ? slider(parameter, state) : nothing}`;
}

/** The control for any declared option. Its help is shown within an element of class `explained`. */
export function parameterField(parameter: Parameter, state: FieldState): TemplateResult {
  return html`<div class="parameter" data-name=${parameter.name} title=${parameter.help}>
    ${control(parameter, state)}
    <p class="help muted small">${parameter.help}</p>
  </div>`;
}
