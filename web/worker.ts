// The page's workers share one script, since both kinds need the analyses. Each runs only its own half.
import { studioName } from "./studio/protocol.ts";

void (self.name === studioName ? import("./studio/worker.ts") : import("../wasm/src/engine/worker.ts"));
