/**
 * What an algorithm did, as marks with times. Time runs from 0 (the rows alone) to the last index
 * of `captions`; at a whole time that step is complete. A mark with time `t` is fully there from
 * `t` on, and not at all up to the whole time before `t`. Infinity means never.
 */
export interface Trace {
  captions: string[];
  /** When each tree edge joins. */
  edgeShown: Float32Array;
  /** When each tree edge stands out as cut; it breaks during the following step. */
  edgeCut: Float32Array;
  /** When each row takes its cluster's colour. */
  rowColoured: Float32Array;
  /** Lines other than the tree's, such as a neighbour graph. */
  links: { source: Int32Array; target: Int32Array; shown: Float32Array; hidden: Float32Array };
  /** Spheres about rows, with radii in the units of the tree's weights. */
  spheres: { row: Int32Array; radius: Float64Array; shown: Float32Array; hidden: Float32Array };
  /** When the clusters' centres are marked. */
  centresShown: number;
}
