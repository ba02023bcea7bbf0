// The controls for how the result is looked at.
import { type Signal, signal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import { shortened } from "../model/format.js";
import type { Outline } from "../model/outline.js";
import type { Picture } from "../model/picture.js";
import type { ColumnRole } from "../model/table.js";
import type { Store } from "../state/store.js";
import type { View } from "../state/view.js";
import { hasColumn, pairOf } from "./plotted.js";

const onAxes: readonly ColumnRole[] = ["number", "category", "date", "latitude", "longitude"];
/** Keeps a column's name apart from the values of a menu's own choices. */
const columnMark = ":";

function namesOf(outline: Outline | undefined, roles?: readonly ColumnRole[]): string[] {
  return (outline?.columns ?? [])
    .filter(({ role }): boolean => roles?.includes(role) ?? true)
    .map(({ name }): string => name);
}

interface MenuOptions {
  /** Texts by value, before any columns. */
  own?: Record<string, string>;
  /** The columns to offer. */
  columns?: (outline: Outline | undefined) => string[];
  onChange(value: string, column: string | undefined): void;
}

/** `chosen` is one of the menu's own values, or a column. */
type Menu = (outline: Outline | undefined, chosen: string | { column: string }) => TemplateResult;

/** Its options, of which there may be thousands, are made again only for another table. */
function createMenu(name: string, { own = {}, columns, onChange }: MenuOptions): Menu {
  const select = document.createElement("select");
  let madeFor: Outline | undefined;
  select.ariaLabel = name;
  select.onchange = (): void => {
    const { value } = select;
    onChange(value, value.startsWith(columnMark) ? value.slice(1) : undefined);
  };
  return (outline, chosen): TemplateResult => {
    if (outline !== madeFor || select.length === 0) {
      select.replaceChildren();
      for (const [value, text] of Object.entries(own)) select.append(new Option(text, value));
      for (const column of columns?.(outline) ?? []) {
        select.append(new Option(shortened(column, 80), columnMark + column));
      }
    }
    madeFor = outline;
    const value = typeof chosen === "string" ? chosen : columnMark + chosen.column;
    if (select.value !== value) select.value = value;
    return html`<label><span class="muted">${name}</span>${select}</label>`;
  };
}

export class Toolbar {
  readonly #store: Store;
  /** On a narrow stage the controls fold away. */
  readonly #isOpen: Signal<boolean> = signal(false);
  readonly #menus: Record<"layout" | "x" | "y" | "colour" | "label", Menu>;
  #picture: Picture | undefined;

  constructor(store: Store) {
    this.#store = store;
    const axisMenu = (name: string, side: number): Menu =>
      createMenu(name, {
        columns: (outline): string[] => namesOf(outline, onAxes),
        onChange: (_, column): void =>
          store.setView({ axes: pairOf(store)!.with(side, column!) as [string, string] }),
      });
    this.#menus = {
      layout: createMenu("Axes", {
        own: { "": "Automatic", columns: "Two columns", projection: "Projection", tree: "Tree" },
        onChange: (value): void =>
          store.setView({
            axes: value === "columns" ? this.#firstPair() : (value as "tree") || undefined,
          }),
      }),
      x: axisMenu("Across", 0),
      y: axisMenu("Up", 1),
      colour: createMenu("Colour by", {
        own: { "": "Cluster" },
        columns: namesOf,
        onChange: (_, colourBy): void => store.setView({ colourBy }),
      }),
      label: createMenu("Label by", {
        own: { "": "Nothing", row: "Row number" },
        columns: namesOf,
        onChange: (value, column): void => store.setView({ labelBy: value === "row" || column }),
      }),
    };
  }

  /** A drawing has no columns to choose among. */
  view(picture: Picture | undefined, showsCentres: boolean, isDrawing: boolean): TemplateResult {
    const { edges = true, numbers = true } = this.#store.view.value;
    const isOpen = this.#isOpen.value;
    const setOpen = (value: boolean): void => {
      this.#isOpen.value = value;
    };
    const onLeave = ({ currentTarget, relatedTarget }: FocusEvent): void => {
      if (relatedTarget && !(currentTarget as Node).contains(relatedTarget as Node)) setOpen(false);
    };
    this.#picture = picture;
    return html`<div class="cp-toolbar ${isOpen ? "is-open" : ""}" role="group" aria-label="View"
      @focusout=${onLeave} @keydown=${({ key }: KeyboardEvent): void => setOpen(isOpen && key !== "Escape")}>
      <button type="button" class="quiet chip cp-opener" aria-expanded=${isOpen}
        @click=${(): void => setOpen(!isOpen)}>View</button>
      <div class="cp-choices">
        ${isDrawing ? nothing : this.#choices()}
        <div class="cp-toggles">
          ${this.#toggle("Edges", "edges", edges)}${this.#toggle("Numbers", "numbers", numbers)}
          ${picture?.kind === "tree" ? nothing : this.#toggle("Centres", "centres", showsCentres)}
        </div>
      </div>
    </div>`;
  }

  #choices(): TemplateResult {
    const { layout, x, y, colour, label } = this.#menus;
    const outcome = this.#store.outcome.value;
    const outline = outcome?.outline;
    const { axes, colourBy, labelBy } = this.#store.view.value;
    const pair = pairOf(this.#store);
    const choice = (column: unknown): Parameters<Menu>[1] =>
      hasColumn(outcome, column) ? { column } : column === true ? "row" : "";
    return html`${layout(outline, pair ? "columns" : typeof axes === "string" ? axes : "")}
      ${pair ? [x(outline, choice(pair[0])), y(outline, choice(pair[1]))] : nothing}
      ${colour(outline, choice(colourBy))}${label(outline, choice(labelBy))}`;
  }

  #toggle(name: string, key: "edges" | "numbers" | "centres", isOn: boolean): TemplateResult {
    const flip = (): void => this.#store.setView({ [key]: !isOn });
    return html`<button type="button" class="quiet chip" aria-pressed=${isOn} @click=${flip}>${name}</button>`;
  }

  /** The columns on show, if any are, or else the first that were clustered. Baskets have none. */
  #firstPair(): View["axes"] {
    const outcome = this.#store.outcome.peek();
    const usable = namesOf(outcome?.outline, onAxes);
    const clustered = outcome?.cut.settings.columns?.slice(0, 2) ?? [];
    const wanted = [
      this.#picture?.x.title,
      this.#picture?.y.title,
      ...clustered,
      ...usable.slice(0, 2),
    ];
    const [x, y] = new Set(wanted.filter((name): boolean => usable.includes(name!)));
    return x === undefined ? undefined : [x, y ?? x];
  }
}
