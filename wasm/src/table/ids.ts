// Which ids belong together, and which must be told apart.
import { InputError } from "../errors.ts";
import { quoted } from "./sheet.ts";

type Key = (id: string) => string;

const asTyped: Key = (id) => id.normalize();

/** What R's make.names does to a column name. */
const asInR: Key = (id) => (/^(\p{L}|\.(?!\d))/u.test(id) ? id : `X${id}`).replace(/[^\p{L}\d._]/gu, ".");

const withoutPath: Key = (id) =>
  id.includes(".")
    ? id.replace(/^(.*[\\/])?(.*?)([._]?(aligned|sorted)\w*(\.\w+)*)?\.(bam|sam|cram|cel)(\.gz)?$/, "$2")
    : id;

/** Without case, the kind of separator, R's leading X, the zeros that a spreadsheet drops, or an alignment's path. */
const loosely: Key = (id) =>
  withoutPath(id.normalize("NFKC").toLowerCase())
    .replace(/^x(?=\d)/, "")
    .replace(/^0*(\d+)(\.0)?$/, "$1")
    .replace(/[-_. ]/g, ".");

/** featureCounts names a sample by its path, and a pipeline often gives each sample a folder. */
const byFolder: Key = (id) => (id.endsWith(".bam") && id.match(/([^\\/]+)[\\/][^\\/]+\.bam$/)?.[1]) || id;

const spellings: [Key, Key][] = [
  [asTyped, asTyped],
  [asInR, asTyped],
  [asTyped, asInR],
  [loosely, loosely],
  [byFolder, asTyped],
];

/** The position of each key among the ids at some positions, or -1 where several share it. Keys may be limited to those `among` some. */
function positionsByKey(
  ids: string[],
  positions: number[],
  key: Key,
  among?: Map<string, number>,
): Map<string, number> {
  const found = new Map<string, number>();
  for (const position of positions) {
    const id = ids[position] ?? "";
    const text = id.length > 300 ? id : key(id);
    if (id !== "" && (!among || among.has(text))) found.set(text, found.has(text) ? -1 : position);
  }
  return found;
}

/** For each wanted id, its position among the offered ones, or -1. Another spelling counts only if one to one. */
export function matchIds(wanted: string[], offered: string[]): number[] {
  const matches = wanted.map(() => -1);
  const taken = new Set<number>();
  for (const [wantedKey, offeredKey] of spellings) {
    const open = [...wanted.keys()].filter((i) => matches[i] === -1);
    const free = [...offered.keys()].filter((i) => !taken.has(i));
    if (open.length === 0 || free.length === 0) break;
    const offers = positionsByKey(offered, free, offeredKey);
    for (const [key, i] of positionsByKey(wanted, open, wantedKey, offers)) {
      const match = offers.get(key) ?? -1;
      if (i < 0 || match < 0) continue;
      matches[i] = match;
      taken.add(match);
    }
  }
  return matches;
}

export const countMatches = (wanted: string[], offered: string[]): number =>
  matchIds([...new Set(wanted)], [...new Set(offered)]).filter((match) => match >= 0).length;

/** The names with "(2)", "(3)" and so on after those that repeat. */
export function toldApart(names: string[]): string[] {
  const used = new Set(names);
  if (used.size === names.length) return names;
  const times = new Map<string, number>();
  return names.map((name) => {
    let copy = (times.get(name) ?? 0) + 1;
    while (copy > 1 && used.has(`${name} (${copy})`)) copy++;
    times.set(name, copy);
    return copy === 1 ? name : `${name} (${copy})`;
  });
}

/** @param place Where the sample at a position is, as in "line 4". */
export function checkSampleIds(samples: string[], place: (position: number) => string): void {
  const seen = new Map<string, number>();
  for (const [i, id] of samples.entries()) {
    if (id === "") throw new InputError(`The sample in ${place(i)} has no id. Give it one, or remove it.`);
    const first = seen.get(id);
    if (first !== undefined) {
      throw new InputError(
        `The sample ${quoted(id)} appears twice, in ${place(first)} and ${place(i)}. ` +
          "Each sample needs an id of its own: rename or remove one.",
      );
    }
    seen.set(id, i);
  }
}
