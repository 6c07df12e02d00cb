import type { Envelope } from "../../wasm/src/analysis.ts";
import { connect } from "../../wasm/src/engine/parcel.ts";
import { workerAddress } from "../../wasm/src/engine/platform-browser.ts";
import { type Answer, innerResults, type Numbered, type Order, studioName } from "./protocol.ts";
import type { Services } from "./worker.ts";

class Studio {
  readonly #send: (order: Order) => void;
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  readonly #kept = new WeakMap<Envelope, number>();
  readonly #unused = new FinalizationRegistry<number>((number) => this.#send({ type: "forget", number }));
  #count = 0;

  constructor(address: string, onCrash: () => void) {
    const worker = new Worker(address, { name: studioName });
    this.#send = connect<Answer, Order>(worker, (answer) => this.#waiting.get(answer.number)?.(answer));
    worker.onerror = ({ message }) => {
      worker.terminate();
      onCrash();
      for (const [number, settle] of this.#waiting)
        settle({ number, problem: message || "The drawing worker stopped." });
    };
  }

  #numbered(holder: object): Numbered {
    const numbers = Object.fromEntries(innerResults(holder).map(([key, result]) => [key, this.#numberOf(result)]));
    return { fields: { ...holder, ...numbers }, numbers };
  }

  #numberOf(result: Envelope): number {
    const known = this.#kept.get(result);
    if (known !== undefined) return known;
    const number = this.#count++;
    this.#send({ type: "keep", number, ...this.#numbered(result) });
    this.#kept.set(result, number);
    this.#unused.register(result, number);
    return number;
  }

  async ask(service: string, request: object): Promise<unknown> {
    const number = this.#count++;
    const answer = await new Promise<Answer>((resolve) => {
      this.#waiting.set(number, resolve);
      this.#send({ type: "ask", number, service, ...this.#numbered(request) });
    });
    this.#waiting.delete(number);
    if ("problem" in answer) throw new Error(answer.problem);
    return answer.value;
  }
}

let studio: Studio | undefined;

export async function openStudio(): Promise<Studio> {
  const address = await workerAddress();
  studio ??= new Studio(address, () => {
    studio = undefined;
  });
  return studio;
}

/** Calls one of the functions in worker.ts. */
export async function ask<Name extends keyof Services>(
  service: Name,
  request: Parameters<Services[Name]>[0],
): Promise<Awaited<ReturnType<Services[Name]>>> {
  return (await openStudio()).ask(service, request as object) as never;
}
