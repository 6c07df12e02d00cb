// The options come first: they stop zod from trying eval, which the policy would report.
import "../../wasm/src/options.ts";
import { connect } from "../../wasm/src/engine/parcel.ts";
import { messageOf } from "../elements.ts";
import { draw, erase, pick } from "./drawing.ts";
import * as files from "./files.ts";
import { outline } from "./presenting.ts";
import type { Answer, Numbered, Order } from "./protocol.ts";
import { rows } from "./rows.ts";

const services = { outline, draw, pick, erase, rows, ...files };
export type Services = typeof services;

const results = new Map<number, object>();

const restored = ({ fields, numbers }: Numbered): object => ({
  ...fields,
  ...Object.fromEntries(Object.entries(numbers).map(([key, number]) => [key, results.get(number)])),
});

async function answer({ number, service, ...request }: Extract<Order, { type: "ask" }>): Promise<void> {
  const serve = services[service as keyof Services] as (request: object) => unknown;
  try {
    send({ number, value: await serve(restored(request)) });
  } catch (failure) {
    send({ number, problem: messageOf(failure) });
  }
}

const send = connect<Order, Answer>(self, (order) => {
  if (order.type === "ask") void answer(order);
  else if (order.type === "keep") results.set(order.number, restored(order));
  else results.delete(order.number);
});
