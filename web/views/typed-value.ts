import { noChange } from "lit-html";
import { Directive, directive, type ElementPart } from "lit-html/directive.js";

class TypedValue extends Directive {
  #isListening = false;
  #isTyping = false;

  render(_text: string): typeof noChange {
    return noChange;
  }

  override update({ element }: ElementPart, [text]: [string]): typeof noChange {
    const input = element as HTMLInputElement;
    if (!this.#isListening) {
      for (const type of ["input", "change", "blur"]) {
        // Capturing, so that typing has ended before the box's own listener acts on it.
        input.addEventListener(type, this, true);
      }
    }
    this.#isListening = true;
    if (this.#isTyping || input.value === text) return noChange;
    const wasEmpty = input.value === "";
    input.value = text;
    // Whoever is about to type in an empty box means to give the whole value.
    if (wasEmpty && input.matches(":focus")) input.select();
    return noChange;
  }

  handleEvent({ type }: Event): void {
    this.#isTyping = type === "input";
  }
}

/** Sets a box's text, but never over what the user is typing. */
export const typedValue: (text: string) => unknown = directive(TypedValue);
