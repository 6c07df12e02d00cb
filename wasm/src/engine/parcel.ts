// A browser copies a message in one step, which would freeze a page for as long as a large table or result takes.
// So a message goes without its long lists, and the receiver then asks for those piece by piece.

type List = unknown[] | Float64Array;
type Holder = Record<string | number, unknown>;

/** The place of a long list, which holds an empty one of its type. A copied message keeps `holder` pointing into it. */
interface Gap {
  holder: Holder;
  key: string | number;
  length: number;
}

interface Parcel {
  parcel: unknown;
  gaps: Gap[];
}

export interface Port {
  postMessage(message: unknown, options?: StructuredSerializeOptions): void;
  addEventListener(type: "message", listener: (event: MessageEvent) => void): void;
}

const nextPiece = "next piece";

/** As many items as are copied in a few milliseconds. */
const pieceLength = (list: List): number => (typeof list[0] === "number" ? 2 ** 17 : 2 ** 11);

function isLong(value: unknown): value is List {
  const isCopied = Array.isArray(value) || (ArrayBuffer.isView(value) && value.buffer instanceof ArrayBuffer);
  return isCopied && (value as List).length > pieceLength(value as List);
}

function hollowed(value: unknown, taken: Map<Gap, List>): unknown {
  const isNest = Array.isArray(value) ? typeof value[0] === "object" : value?.constructor === Object;
  if (!isNest) return value;
  const holder = (Array.isArray(value) ? [...value] : { ...(value as object) }) as Holder;
  for (const [key, field] of Object.entries(holder)) {
    if (isLong(field)) taken.set({ holder, key, length: field.length }, field);
    holder[key] = isLong(field) ? field.slice(0, 0) : hollowed(field, taken);
  }
  return holder;
}

/** Pauses until the receiver asks for each piece. */
function* sending(port: Port, message: unknown): Generator<void> {
  const taken = new Map<Gap, List>();
  const parcel = hollowed(message, taken);
  port.postMessage(taken.size > 0 ? { parcel, gaps: [...taken.keys()] } : message);
  for (const list of taken.values()) {
    for (let at = 0; at < list.length; at += pieceLength(list)) {
      yield;
      const piece = list.slice(at, at + pieceLength(list));
      port.postMessage({ piece }, { transfer: Array.isArray(piece) ? [] : [piece.buffer] });
    }
  }
}

/** Pauses until it is given each piece, and returns the whole message. */
function* receiving(port: Port, { parcel, gaps }: Parcel): Generator<void, unknown, List> {
  for (const { holder, key, length } of gaps) {
    const empty = holder[key] as List;
    const list = Array.isArray(empty) ? empty : new (empty.constructor as Float64ArrayConstructor)(length);
    holder[key] = list;
    for (let at = 0; at < length; ) {
      port.postMessage(nextPiece);
      const piece = yield;
      if (Array.isArray(list)) for (const item of piece) list.push(item);
      else list.set(piece as Float64Array, at);
      at += piece.length;
    }
  }
  return parcel;
}

/** Joins one end of a worker, and returns its way to send. Messages arrive whole and in order. */
export function connect<In, Out>(port: Port, onMessage: (message: In) => void): (message: Out) => void {
  const waiting: Out[] = [];
  let outgoing: ReturnType<typeof sending> | undefined;
  let incoming: ReturnType<typeof receiving> | undefined;

  function sendWaiting(): void {
    while (!outgoing && waiting.length > 0) {
      const steps = sending(port, waiting.shift());
      if (!steps.next().done) outgoing = steps;
    }
  }

  port.addEventListener("message", ({ data }) => {
    if (data === nextPiece) {
      if (outgoing?.next().done) outgoing = undefined;
      sendWaiting();
    } else if (data.gaps || data.piece) {
      incoming = data.gaps ? receiving(port, data) : incoming;
      const step = incoming?.next(data.piece);
      if (step?.done) onMessage(step.value as In);
    } else onMessage(data);
  });

  return (message) => {
    waiting.push(message);
    sendWaiting();
  };
}
