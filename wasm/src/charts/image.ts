import { encode } from "fast-png";
import { toBase64 } from "../output/base64.ts";
import { muted } from "./palette.ts";

export interface Cells {
  rows: number;
  columns: number;
  /** Undefined cells are grey. */
  value(row: number, column: number): number | null;
  legend: { title: string; domain: [number, number]; colours: string[] };
}

const shades = 255;

const channels = (colour: string): number[] => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

function shadesOf(colours: string[]): number[][] {
  return Array.from({ length: shades }, (_, shade) => {
    const position = (shade / (shades - 1)) * (colours.length - 1);
    const [low = [], high = low] = colours.slice(Math.floor(position)).map(channels);
    return low.map((channel, c) => Math.round(channel + (position % 1) * ((high[c] ?? 0) - channel)));
  });
}

/** A PNG with a pixel for each cell, as a data: address. */
export function imageAddress({ rows, columns, value, legend }: Cells): string {
  const [low, high] = legend.domain;
  const data = new Uint8Array(rows * columns);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const cell = value(row, column);
      data[at++] =
        cell === null ? shades : Math.round(Math.min(Math.max((cell - low) / (high - low), 0), 1) * (shades - 1));
    }
  }
  const palette = [...shadesOf(legend.colours), channels(muted)];
  const png = encode({ width: columns, height: rows, data, channels: 1, depth: 8, palette }, { zlib: { level: 1 } });
  return `data:image/png;base64,${toBase64(png)}`;
}
