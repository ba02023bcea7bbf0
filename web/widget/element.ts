import type { ClusterResult } from "../library/types.js";
import { attributeNames, copyFromUrl } from "./attributes.js";
import { Instance } from "./instance.js";
import type { CoppicePlotElement, PlotData } from "./types.js";
import styles from "./widget.css?inline";

// Unlike a style element, an adopted sheet needs no leave from the page's policy.
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

/** Keeps an instance alive from the time the element comes into view until it is removed. */
export class CoppicePlot extends HTMLElement implements CoppicePlotElement {
  static readonly observedAttributes: string[] = attributeNames;

  readonly #root: ShadowRoot = this.attachShadow({ mode: "open" });
  readonly #content: MutationObserver = new MutationObserver((): void => this.#update());
  readonly #visibility: IntersectionObserver = new IntersectionObserver((entries): void => {
    if (this.isConnected && entries.at(-1)?.isIntersecting) this.#start();
  });
  #data: PlotData | undefined;
  #instance: Instance | undefined;
  #isUpdateDue = false;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sheet];
    // A value set before the script had loaded hides the accessor.
    this.#data = this.data;
    Reflect.deleteProperty(this, "data");
  }

  get data(): PlotData | undefined {
    return this.#data;
  }

  set data(data: PlotData | undefined) {
    this.#data = data;
    // An array that is set again may have been changed in place.
    if (typeof data === "object") this.#instance?.forgetData();
    this.#update();
  }

  get result(): ClusterResult | undefined {
    return this.#instance?.result;
  }

  connectedCallback(): void {
    if (this.hasAttribute("from-url")) copyFromUrl(this, location);
    this.#visibility.observe(this);
  }

  disconnectedCallback(): void {
    this.#visibility.disconnect();
    this.#content.disconnect();
    this.#instance?.destroy();
    this.#instance = undefined;
  }

  attributeChangedCallback(): void {
    this.#update();
  }

  #start(): void {
    this.#visibility.disconnect();
    this.#content.observe(this, { childList: true, characterData: true, subtree: true });
    this.#instance ??= new Instance(this, this.#root);
    this.#update();
  }

  /** Changes made together, such as from `k` to `threshold`, are read together. */
  #update(): void {
    if (this.#isUpdateDue) return;
    this.#isUpdateDue = true;
    queueMicrotask((): void => {
      this.#isUpdateDue = false;
      this.#instance?.update(this.#data);
    });
  }
}
