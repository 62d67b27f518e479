// Flies FlightTest's trips with the page's own code: trips come in as JSON, and the ship after each step goes out.

import { readFileSync } from "node:fs";
import type { FlyParams, Instance, Rock } from "/arena/client.js";
import { type OwnShip, step } from "../../../web/flight.ts";

interface Trip {
  readonly ship: OwnShip;
  readonly space: Instance;
  readonly rocks: readonly Rock[];
  readonly steps: readonly FlyParams[];
}

const trips: Trip[] = JSON.parse(readFileSync(0, "utf8"));
const flown = trips.map(({ ship, space, rocks, steps }) =>
  steps.map((controls) => {
    step(ship, controls, space, rocks);
    return { ...ship };
  }),
);
console.log(JSON.stringify(flown));
