// The legend and the notes under a saved figure.
import { formatCount, shortened } from "../../model/format.js";
import { rampHex, slotHex, slotShape } from "../palette.js";
import { legendEntries } from "./legend-entries.js";
import { dash } from "./painter.js";
import type { Scene } from "./scene.js";
import { shape, text, textWidth } from "./svg.js";
import { hex } from "./theme.js";

const fontSize = 12;
const lineHeight = 20;
const gap = 16;

interface Item {
  width: number;
  parts: SVGElement[];
}

function words(label: string, more: Record<string, string | number> = {}): Item {
  return { width: textWidth(label, fontSize), parts: [text(0, 0, label, more)] };
}

function signed(sign: SVGElement, signWidth: number, label: string): Item {
  return {
    width: signWidth + textWidth(label, fontSize),
    parts: [sign, text(signWidth, 0, label)],
  };
}

function rampItem(low: string, high: string, isDark: boolean): Item {
  const colours = rampHex(isDark);
  const stops = colours.map(
    (colour, i): SVGElement =>
      shape("stop", { offset: i / (colours.length - 1), "stop-color": colour }),
  );
  const x = textWidth(low, fontSize) + 6;
  const bar = shape("rect", { x, y: -4, width: 160, height: 8, fill: "url(#ramp)" });
  const parts = [shape("linearGradient", { id: "ramp" }, stops), text(0, 0, low), bar];
  return signed(shape("g", {}, parts), x + 166, high);
}

function legendItems(scene: Scene): Item[] {
  const { colouring, theme, clusters, showEdges, showCentres, picture } = scene;
  const { entries, more } = legendEntries(scene);
  const items = entries.map(({ slot, name, count }): Item => {
    const mark = shape("path", {
      d: slotShape(slot),
      fill: slotHex(slot, theme.isDark),
      transform: "translate(6)scale(4.5)",
    });
    return signed(mark, 17, `${shortened(name, 40)} (${formatCount(count)})`);
  });
  if (colouring?.kind === "scale")
    items.unshift(rampItem(colouring.low, colouring.high, theme.isDark));
  if (colouring) items.unshift(words(shortened(colouring.title, 120), { "font-weight": 600 }));
  if (more) items.push(words(more));
  if (showEdges !== false && clusters?.cut.includes(1)) {
    const looks = { stroke: hex(theme.cut), "stroke-width": 1.4, "stroke-dasharray": dash.join() };
    items.push(signed(shape("path", { d: "M0 0h18", ...looks }), 23, "Cut edge"));
  }
  if (showCentres && picture.kind !== "tree") {
    const looks = { stroke: hex(theme.ink), "stroke-width": 1.8 };
    items.push(signed(shape("path", { d: "M1 0h10M6-5v10", ...looks }), 17, "Centre"));
  }
  return items;
}

function wrapped(sentence: string, width: number): string[] {
  const lines = [""];
  for (const word of sentence.split(" ")) {
    if (textWidth(`${lines.at(-1)} ${word}`, fontSize) > width) lines.push(word);
    else lines.push(`${lines.pop()} ${word}`.trim());
  }
  return lines.filter((line): boolean => line !== "");
}

export function figureKey(scene: Scene, width: number): { parts: SVGElement[]; height: number } {
  const { theme, picture, trace, time } = scene;
  const placed: SVGElement[] = [];
  let [x, y] = [0, lineHeight / 2];
  for (const item of legendItems(scene)) {
    if (x > 0 && x + item.width > width) [x, y] = [0, y + lineHeight];
    placed.push(shape("g", { transform: `translate(${Math.round(x)} ${y})` }, item.parts));
    x += item.width + gap;
  }
  const notes = [picture.isPlain ? "" : picture.sentence, trace?.captions[Math.ceil(time)] ?? ""];
  for (const line of wrapped(notes.join(" "), width)) {
    y += lineHeight;
    placed.push(text(0, y, line, { fill: hex(theme.muted) }));
  }
  const parts = [shape("g", { fill: hex(theme.ink), "font-size": fontSize }, placed)];
  return { parts, height: y + lineHeight / 2 };
}
