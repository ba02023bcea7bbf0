// A scene as a file, with its axes, labels and legend.
import { annotate, type NamesOf, rowsToName } from "./annotations.js";
import { drawAxes, frameWithin } from "./axes.js";
import { cameraFor } from "./camera.js";
import { describePlot } from "./description.js";
import { paint } from "./easel.js";
import { figureKey } from "./figure-key.js";
import { paintScene } from "./layers.js";
import type { Painter } from "./painter.js";
import { clamp, type Scene, sceneOf } from "./scene.js";
import { inSlices, type Work } from "./slices.js";
import { shape } from "./svg.js";
import { SvgPainter } from "./svg-painter.js";
import { hex } from "./theme.js";

export type FigureFormat = "svg" | "png";

const plotWidth = 960;
const margin = 20;
const pixelRatio = 2;
/** Past this, an SVG's marks are one embedded image, since editors cannot open so many shapes. */
const mostVectorRows = 50_000;
const marksPlaceholder = "marks";

/** The same view, at a size that does not depend on the screen's. */
function atFigureSize(scene: Scene): Scene {
  const { frame: shown, x, y, scaleX, scaleY, shiftX, shiftY, zoom: k } = scene.camera;
  const ofRows = (scaleY * (y.low - y.high)) / (scaleX * (x.high - x.low));
  const wanted = k > 1 ? shown.height / shown.width : scene.picture.aspect && ofRows;
  const frame = frameWithin(
    plotWidth,
    Math.round(plotWidth * clamp(wanted || 0.66, 0.45, 1)),
    scene,
  );
  const camera = cameraFor(scene, frame, { k, x: 0, y: 0 });
  camera.shiftX = frame.width / 2 - (camera.scaleX * (shown.width / 2 - shiftX)) / scaleX;
  camera.shiftY = frame.height / 2 - (camera.scaleY * (shown.height / 2 - shiftY)) / scaleY;
  return { ...sceneOf(scene, camera, scene.theme), selected: scene.selected };
}

async function namesFor(scene: Scene): Promise<NamesOf> {
  const rows = scene.showRowNames ? (await inSlices(rowsToName(scene)))! : [];
  const names = rows.length > 0 ? await scene.nameRows?.(rows) : undefined;
  return (): string[] => rows.map((row, i): string => names?.[i] ?? String(row + 1));
}

async function rasterMarks(scene: Scene): Promise<HTMLCanvasElement> {
  const target = document.createElement("canvas");
  const { width, height } = scene.camera.frame;
  await paint({
    target,
    surface: { width, height, ratio: pixelRatio, background: scene.theme.background },
    marks: (painter: Painter): Work => paintScene(scene, painter),
    isWanted: (): boolean => true,
  });
  return target;
}

function pngOf(canvas: HTMLCanvasElement): Promise<Blob> {
  return new Promise((resolve, reject): void =>
    canvas.toBlob((blob): void => (blob ? resolve(blob) : reject(new RangeError("Out of memory")))),
  );
}

async function marksAsText(scene: Scene): Promise<string[]> {
  if (scene.picture.positions.length / 2 <= mostVectorRows) {
    const painter = new SvgPainter(scene.theme.background);
    await inSlices(paintScene(scene, painter));
    return [painter.elements.join("\n")];
  }
  const reader = new FileReader();
  reader.readAsDataURL(await pngOf(await rasterMarks(scene)));
  await new Promise((resolve): void => reader.addEventListener("loadend", resolve));
  return [`<image width="100%" height="100%" href="`, reader.result as string, `"/>`];
}

/** XML has no way to write most control characters. */
function serialise(svg: SVGElement): string {
  return new XMLSerializer().serializeToString(svg).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");
}

const svgBlob = (parts: string[]): Blob => new Blob(parts, { type: "image/svg+xml" });

async function imageOf(svg: SVGElement): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = URL.createObjectURL(svgBlob([serialise(svg)]));
  await image.decode().finally((): void => URL.revokeObjectURL(image.src));
  return image;
}

export async function figureOf(shown: Scene, format: FigureFormat): Promise<Blob> {
  const scene = atFigureSize(shown);
  const { frame } = scene.camera;
  const key = figureKey(scene, plotWidth - frame.left);
  const keyTop = frame.height + (frame.left > 0 ? 50 : 10);
  const [left, width, height] = [
    margin + frame.left,
    plotWidth + 2 * margin,
    keyTop + key.height + 2 * margin,
  ];
  const sheet = (parts: Node[]): SVGElement =>
    shape(
      "svg",
      {
        width,
        height,
        viewBox: `${-left} ${-margin} ${width} ${height}`,
        role: "img",
        "font-family": "Helvetica, Arial, sans-serif",
      },
      parts,
    );
  const beneath = [
    shape("title", {}, [describePlot(scene)]),
    shape("rect", { x: -left, y: -margin, width, height, fill: hex(scene.theme.background) }),
    ...drawAxes(scene),
    shape("g", { transform: `translate(0 ${keyTop})` }, key.parts),
  ];
  const above = (await inSlices(annotate(scene, await namesFor(scene))))!;

  if (format === "svg") {
    const marks = shape("svg", { width: frame.width, height: frame.height });
    marks.append(document.createComment(marksPlaceholder));
    const [before, after] = serialise(sheet([...beneath, marks, ...above])).split(
      `<!--${marksPlaceholder}-->`,
    );
    return svgBlob([before!, ...(await marksAsText(scene)), after!]);
  }
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: pixelRatio * width, height: pixelRatio * height });
  const context = canvas.getContext("2d")!;
  context.scale(pixelRatio, pixelRatio);
  context.drawImage(await imageOf(sheet(beneath)), 0, 0, width, height);
  context.drawImage(await rasterMarks(scene), left, margin, frame.width, frame.height);
  context.drawImage(await imageOf(sheet(above)), 0, 0, width, height);
  return pngOf(canvas);
}
