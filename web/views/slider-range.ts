import { noChange } from "lit-html";
import { Directive, directive, type ElementPart } from "lit-html/directive.js";
import type { NumberParameter } from "../model/parameters.js";

type Given = [parameter: NumberParameter, value: number | undefined, limit: number | undefined];

/** The first of 1, 2, 5, 10, 20, … that leaves `value` room to grow. */
function roomFor(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(1.5 * value));
  return decade * [1, 2, 5, 10].find((digit): boolean => digit * decade >= 1.5 * value)!;
}

function rangeFor(...[{ kind, min, max }, value = min, limit]: Given): Record<string, number> {
  if (kind === "integer") {
    const most = Math.min(max ?? Infinity, limit ?? Infinity, roomFor(Math.max(value, 12)));
    return { min, max: Math.max(most, value), step: 1 };
  }
  const most = max ?? roomFor(value || 0.5);
  return {
    min,
    max: most,
    step: +(10 ** Math.floor(Math.log10((most - min) / 50))).toPrecision(1),
  };
}

class SliderRange extends Directive {
  render(..._given: Given): typeof noChange {
    return noChange;
  }

  override update({ element }: ElementPart, given: Given): typeof noChange {
    const input = element as HTMLInputElement;
    const [{ min }, value = min] = given;
    if (input.matches(":active")) return noChange;
    const isInUse = input.matches(":focus") && value < +input.max;
    if (!isInUse) Object.assign(input, rangeFor(...given));
    input.valueAsNumber = value;
    return noChange;
  }
}

/** Sets a slider's range and value. The range follows the value, but never under the user's hand. */
export const sliderRange: (...given: Given) => unknown = directive(SliderRange);
