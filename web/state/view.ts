/** How the result is looked at. None of it changes the clusters. */
export interface View {
  /** What the plot's axes are; left out, they follow the data. */
  axes?: "projection" | "tree" | readonly [x: string, y: string] | undefined;
  /** A column to colour by, in place of the clusters. */
  colourBy?: string | undefined;
  /** A column to label the points with, or true for their row numbers. */
  labelBy?: string | true | undefined;
  edges?: boolean | undefined;
  /** Cluster numbers on the plot. */
  numbers?: boolean | undefined;
  centres?: boolean | undefined;
}
