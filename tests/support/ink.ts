export type Pixel = [x: number, y: number];
export type Rgba = [red: number, green: number, blue: number, alpha: number];

interface Size {
  width: number;
  height: number;
}

const channels = (hex: string) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

export function isRed([red, green, blue, alpha]: Rgba): boolean {
  return alpha > 12 && red > green + 130 && red > blue + 100 && blue > green;
}

/** An image whose background is transparent. */
export class Ink {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;

  constructor({ width, height, data }: Size & { data: Uint8Array }) {
    this.width = width;
    this.height = height;
    this.data = data;
  }

  static nearest(hex: string, choices: string[]): string {
    const own = channels(hex);
    const distance = (other: string) => Math.hypot(...channels(other).map((c, i) => c - own[i]!));
    return choices.reduce((best, choice) => (distance(choice) < distance(best) ? choice : best));
  }

  at([x, y]: Pixel): Rgba {
    const start = 4 * (Math.floor(y) * this.width + Math.floor(x));
    return [0, 1, 2, 3].map((channel) => this.data[start + channel] ?? 0) as Rgba;
  }

  hexAt(pixel: Pixel): string {
    return `#${Buffer.from(this.at(pixel).slice(0, 3)).toString("hex")}`;
  }

  /** The most opaque of the four pixels around a point. */
  near([x, y]: Pixel): Rgba {
    const around = [-0.5, 0.5].flatMap((dx) => [-0.5, 0.5].map((dy) => this.at([x + dx, y + dy])));
    return around.reduce((best, pixel) => (pixel[3] > best[3] ? pixel : best));
  }

  /** Those that are not transparent. */
  pixels(): Pixel[] {
    const inked: Pixel[] = [];
    for (let i = 0; i < this.width * this.height; i++) {
      if (this.data[4 * i + 3]! > 0) inked.push([i % this.width, Math.floor(i / this.width)]);
    }
    return inked;
  }
}

/** Counts the shapes that cover each pixel. */
export class Stencil {
  readonly #size: Size;
  readonly #counts: Uint32Array;

  constructor(size: Size) {
    this.#size = size;
    this.#counts = new Uint32Array(size.width * size.height);
  }

  /** Points about a pixel apart. */
  static along([x1, y1]: Pixel, [x2, y2]: Pixel): Pixel[] {
    const length = Math.ceil(Math.hypot(x2 - x1, y2 - y1)) || 0;
    return Array.from({ length }, (_, i) => [
      x1 + ((x2 - x1) * i) / length,
      y1 + ((y2 - y1) * i) / length,
    ]);
  }

  count([x, y]: Pixel): number {
    return this.#counts[Math.floor(y) * this.#size.width + Math.floor(x)] ?? 0;
  }

  ellipse([x, y]: Pixel, across: number, down = across): void {
    const { width, height } = this.#size;
    for (let row = Math.max(Math.floor(y - down), 0); row < Math.min(y + down, height); row++) {
      for (
        let column = Math.max(Math.floor(x - across), 0);
        column < Math.min(x + across, width);
        column++
      ) {
        const [dx, dy] = [(column + 0.5 - x) / across, (row + 0.5 - y) / down];
        if (dx * dx + dy * dy <= 1) this.#counts[row * width + column]!++;
      }
    }
  }

  /** Wide enough for the boldest edge. */
  line(from: Pixel, to: Pixel): void {
    for (const pixel of Stencil.along(from, to)) this.ellipse(pixel, 3.2);
  }
}
