// Browsers cap an element's height, some at 17 million pixels; ten million rows need 280 million.
// Past a safe height the scroll bar stands for a share of the way, while short scrolls (wheel,
// touch) still move the content pixel for pixel.
import { scaleLinear } from "d3";

const mostPixels = 6_000_000;
/** So near either end the scroll bar is exact, and no row there can be jumped over. */
const exactPixels = 50_000;
/** No turn of a wheel or flick of a finger goes this far in a frame; a pixel of the bar goes further. */
const jumpPixels = 2500;
const restMs = 200;

/** The vertical scroll position of content of any height. */
export class LongScroll {
  /** How far down the content the view begins. */
  offset = 0;
  readonly #scroller: HTMLElement;
  #contentHeight = 0;
  #scrollTop = 0;
  #restTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(scroller: HTMLElement) {
    this.#scroller = scroller;
  }

  /** Returns the height to give the element that is scrolled. */
  resize(contentHeight: number): number {
    this.#contentHeight = contentHeight;
    this.offset = Math.min(this.offset, this.#lastOffset());
    return Math.min(contentHeight, mostPixels);
  }

  moveTo(offset: number): void {
    this.offset = Math.max(0, Math.min(offset, this.#lastOffset()));
    this.#scroller.scrollTop = this.#barScale()(this.offset);
    this.#scrollTop = this.#scroller.scrollTop;
  }

  /** To be called at each scroll event. */
  follow(): void {
    const { scrollTop } = this.#scroller;
    const moved = scrollTop - this.#scrollTop;
    if (moved === 0) return;
    this.#scrollTop = scrollTop;
    if (this.#contentHeight <= mostPixels) {
      this.offset = scrollTop;
      return;
    }
    const isExact = scrollTop < 1 || scrollTop > mostPixels - this.#scroller.clientHeight - 1;
    const isJump = isExact || Math.abs(moved) > jumpPixels;
    this.offset = isJump ? this.#barScale().invert(scrollTop) : this.offset + moved;
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout((): void => this.moveTo(this.offset), restMs);
  }

  destroy(): void {
    clearTimeout(this.#restTimer);
  }

  #lastOffset(): number {
    return Math.max(0, this.#contentHeight - this.#scroller.clientHeight);
  }

  /** From offsets to positions of the scroll bar. */
  #barScale(): ReturnType<typeof scaleLinear<number>> {
    if (this.#contentHeight <= mostPixels) return scaleLinear();
    const stops = (last: number): number[] => [0, exactPixels, last - exactPixels, last];
    return scaleLinear(stops(this.#lastOffset()), stops(mostPixels - this.#scroller.clientHeight));
  }
}
