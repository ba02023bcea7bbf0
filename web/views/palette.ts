// Nine colours that stay apart under the common kinds of colour blindness (after Okabe and Ito, and
// Tol), then another tone of each, and five shapes. The counts share no factor, so 90 slots in a row
// all differ.

const colours = {
  light: [
    "#1f77c4 #e69f00 #00997a #cf73a8 #62b8ec #c8551b #4a3a9c #9ea548 #7d2a55",
    "#123f6e #8f6200 #5ccba8 #eeaad0 #2a8296 #f09c70 #a08fe6 #566020 #a24fb5",
  ].flatMap((line): string[] => line.split(" ")),
  dark: [
    "#4397e0 #f0ad2b #1fb592 #e08fbd #9bd6f7 #e5733a #716be1 #d6d96a #b8527f",
    "#a3bdff #b07a1c #8fe8c8 #f5cfe0 #3f9fb0 #ffb48f #c9aefc #85963a #b46ad0",
  ].flatMap((line): string[] => line.split(" ")),
} as const;
const noCluster = { light: "#a3a8ad", dark: "#6b7279" } as const;

/** Circle, square, triangle, diamond and hanging triangle, of about equal weight. */
const shapes: readonly string[] = [
  "M1 0A1 1 0 0 1-1 0A1 1 0 0 1 1 0Z",
  "M-.88-.88H.88V.88H-.88Z",
  "M0-1.32L1.14 .66H-1.14Z",
  "M0-1.24L1.24 0L0 1.24L-1.24 0Z",
  "M0 1.32L1.14-.66H-1.14Z",
];

export const colourCount: number = colours.light.length;

/** Low to high, from viridis; without the end that the background would swallow. */
export function rampHex(dark: boolean): readonly string[] {
  return dark
    ? ["#5b4ba0", "#3572a0", "#21a08c", "#74d055", "#fde725"]
    : ["#440154", "#3e4a89", "#26828e", "#35b779", "#c2d523"];
}

/** A cluster's slot: the owner's, else one less than its label. Rows in no cluster have -1. */
export function slotOf(label: number, slots?: ArrayLike<number>): number {
  return label === 0 ? -1 : (slots?.[label] ?? label - 1);
}

export function slotHex(slot: number, dark: boolean): string {
  const theme = dark ? "dark" : "light";
  return slot < 0 ? noCluster[theme] : colours[theme][slot % colourCount]!;
}

/** A CSS colour that follows `color-scheme`. */
export function slotColour(slot: number): string {
  return `light-dark(${slotHex(slot, false)}, ${slotHex(slot, true)})`;
}

export function shapeOf(slot: number): number {
  return slot < 0 ? 0 : slot % shapes.length;
}

/** An SVG path of about radius 1, centred on 0. */
export function slotShape(slot: number): string {
  return shapes[shapeOf(slot)]!;
}
