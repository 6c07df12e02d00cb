import assert from "node:assert/strict";
import { test } from "node:test";
import { consensus, InputError, inspect, toJson } from "../../dist/node/index.js";
import { plantedRows } from "../tables.mjs";

const rows = plantedRows({ samples: 40, features: 30 });

for (const threads of [1, 2]) {
  test(`on ${threads} thread(s), progress only rises, and a cancel leaves the engine working`, async () => {
    const controller = new AbortController();
    const reports = [];
    const onProgress = ({ done }) => reports.push(done) === 3 && controller.abort();
    const running = consensus(rows, {
      simulations: 9999,
      resamples: 500,
      threads,
      signal: controller.signal,
      onProgress,
    });
    const waiting = inspect(rows, { threads });
    await assert.rejects(running, { name: "AbortError" });
    assert.deepEqual(
      reports,
      reports.toSorted((a, b) => a - b),
    );
    assert.equal((await waiting).features.length, 30);
  });
}

test("a request that waits its turn can be cancelled without disturbing the one that runs", async () => {
  const controller = new AbortController();
  const running = consensus(rows, { maxK: 3 });
  const waiting = consensus(rows, { signal: controller.signal });
  controller.abort();
  await assert.rejects(waiting, { name: "AbortError" });
  assert.equal((await running).byK.length, 2);
});

test("a wrong option is named, with what it accepts", async () => {
  for (const [options, message] of [
    [{ maxK: 3.9 }, /"maxK" cannot be 3.9\. Give a whole number from 2 to 50/],
    [{ algorithm: "dbscan" }, /Give pam, kmeans/],
    [{ top: "some" }, /Give auto, all, or a whole number from 1/],
    [{ maxk: 4 }, /no option "maxk"/],
    [{ threads: 0 }, /"threads" cannot be 0/],
  ]) {
    await assert.rejects(
      consensus(rows, options),
      (error) => error instanceof InputError && message.test(error.message),
    );
  }
});

test("toJson writes typed arrays as arrays, and undefined numbers as null", () => {
  const value = {
    counts: Uint32Array.of(1, 2),
    nested: [{ x: Number.NaN, skipped: undefined }],
    'a"b': Float64Array.of(0.5),
  };
  assert.deepEqual(JSON.parse(toJson(value)), { counts: [1, 2], nested: [{ x: null }], 'a"b': [0.5] });
});
