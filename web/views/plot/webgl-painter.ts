import {
  type CanvasPainter,
  type Pen,
  rimRadius,
  rimWidth,
  type Surface,
  sizeCanvas,
} from "./painter.js";
import { fragmentShaders, type MarkKind, vertexShader } from "./shaders.js";
import { wait } from "./slices.js";
import type { Rgb } from "./theme.js";

/** x, y, three numbers of form, and a colour. */
const vertexWords = 6;
const batchVertices = 6 << 13;
/** Two triangles, as the corners of the square from -1 to 1. */
const corners: readonly number[] = [-1, -1, 1, -1, -1, 1, -1, 1, 1, -1, 1, 1];

const packed = (colour: Rgb, alpha: number): number => ((alpha * 255) << 24) | colour;

/** Streams marks through one buffer, so the GPU holds nothing of any plot between frames. */
export class WebglPainter implements CanvasPainter {
  readonly canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  readonly #programs: Map<MarkKind, WebGLProgram> = new Map();
  readonly #floats: Float32Array = new Float32Array(batchVertices * vertexWords);
  readonly #words: Int32Array = new Int32Array(this.#floats.buffer);
  #used = 0;
  #kind: MarkKind = "dot";
  #surface: Surface = { width: 1, height: 1, ratio: 1, background: 0 };

  static create(): WebglPainter | undefined {
    const gl = document.createElement("canvas").getContext("webgl2", {
      antialias: false,
      depth: false,
      preserveDrawingBuffer: true,
    }) as WebGL2RenderingContext | null;
    return gl ? new WebglPainter(gl) : undefined;
  }

  private constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.canvas = gl.canvas as HTMLCanvasElement;
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 4 * vertexWords, 0);
    gl.vertexAttribPointer(1, 3, gl.FLOAT, false, 4 * vertexWords, 8);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, 4 * vertexWords, 20);
    for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    for (const [kind, source] of Object.entries(fragmentShaders)) {
      this.#programs.set(kind as MarkKind, this.#link(source));
    }
  }

  begin(surface: Surface): void {
    const gl = this.#gl;
    this.#surface = surface;
    this.#used = 0;
    sizeCanvas(this.canvas, surface);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  dot(x: number, y: number, radius: number, shape: number, colour: Rgb, alpha: number): void {
    const { ratio } = this.#surface;
    // Too small to show a shape, and many: a plain square is several times as quick.
    const isSpeck = radius * ratio < 1.05;
    const reach = radius * (shape === 0 ? 1 : 1.32) + (radius < rimRadius ? 0 : 2 * rimWidth);
    const size = isSpeck ? Math.max(1, 1.77 * radius * ratio) : 2 * reach * ratio + 1;
    this.#reserve(isSpeck ? "speck" : "dot", 1);
    this.#vertex(x, y, radius, shape, size, packed(colour, alpha));
  }

  line(x1: number, y1: number, x2: number, y2: number, pen: Pen): void {
    const colour = packed(pen.colour, pen.alpha);
    if (pen.width === 0) {
      this.#reserve("hairline", 2);
      this.#vertex(x1, y1, 0, 0, 0, colour);
      this.#vertex(x2, y2, 0, 0, 0, colour);
      return;
    }
    const length = Math.sqrt((x2 - x1) ** 2 + (y2 - y1) ** 2);
    const reach = pen.width / 2 + 0.5;
    const asideX = ((y1 - y2) / length) * reach;
    const asideY = ((x2 - x1) / length) * reach;
    this.#reserve("line", 6);
    for (let i = 0; i < corners.length; i += 2) {
      const isEnd = corners[i]! > 0;
      const side = corners[i + 1]!;
      const x = (isEnd ? x2 : x1) + side * asideX;
      const y = (isEnd ? y2 : y1) + side * asideY;
      this.#vertex(x, y, side * reach, pen.width / 2, isEnd && pen.isDashed ? length : 0, colour);
    }
  }

  disc(x: number, y: number, radiusX: number, radiusY: number, colour: Rgb, alpha: number): void {
    this.#reserve("disc", 6);
    for (let i = 0; i < corners.length; i += 2) {
      const dx = corners[i]! * (radiusX + 1);
      const dy = corners[i + 1]! * (radiusY + 1);
      this.#vertex(x + dx, y + dy, dx / radiusX, dy / radiusY, 0, packed(colour, alpha));
    }
  }

  /** Reading the canvas before the GPU is done would hold the main thread until it is. */
  async settle(): Promise<void> {
    const gl = this.#gl;
    this.#flush();
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    do await wait(1);
    while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED);
    gl.deleteSync(fence);
  }

  isLost(): boolean {
    return this.#gl.isContextLost();
  }

  destroy(): void {
    this.#gl.getExtension("WEBGL_lose_context")?.loseContext();
  }

  #link(fragmentShader: string): WebGLProgram {
    const gl = this.#gl;
    const program = gl.createProgram();
    for (const source of [vertexShader, fragmentShader]) {
      const shader = gl.createShader(
        source === vertexShader ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER,
      );
      if (!shader) break;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    return program;
  }

  #reserve(kind: MarkKind, vertices: number): void {
    if (kind !== this.#kind || this.#used + vertices > batchVertices) this.#flush();
    this.#kind = kind;
  }

  #vertex(x: number, y: number, a: number, b: number, c: number, colour: number): void {
    const floats = this.#floats;
    const at = this.#used++ * vertexWords;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = a;
    floats[at + 3] = b;
    floats[at + 4] = c;
    this.#words[at + 5] = colour;
  }

  #flush(): void {
    const gl = this.#gl;
    const count = this.#used;
    this.#used = 0;
    if (count === 0 || this.isLost()) return;
    const kind = this.#kind;
    const program = this.#programs.get(kind)!;
    const { width, height, ratio, background } = this.#surface;
    const channels = [16, 8, 0].map((shift): number => ((background >> shift) & 255) / 255);
    gl.useProgram(program);
    gl.uniform3f(gl.getUniformLocation(program, "surface"), width, height, ratio);
    gl.uniform3fv(gl.getUniformLocation(program, "background"), channels);
    gl.bufferData(gl.ARRAY_BUFFER, this.#floats, gl.STREAM_DRAW, 0, count * vertexWords);
    const isPoint = kind === "dot" || kind === "speck";
    gl.drawArrays(isPoint ? gl.POINTS : kind === "hairline" ? gl.LINES : gl.TRIANGLES, 0, count);
  }
}
