// What the server last said of each listing.

import { get, isMistake, pathOf } from "./server.js";

/** All of them are asked for less often the more there are: 2,000 every ten seconds. */
const MILLIS_PER_LISTING = 5;

let nextFullRead = 0;

/** By name; null until the first answer. */
export let statuses = null;

export const currentMeta = (status) =>
  status?.generations.find(({ generation }) => generation === status.generation);

export async function refreshStatuses(chosen) {
  if (statuses?.has(chosen) && performance.now() < nextFullRead) {
    try {
      statuses.set(chosen, await get(pathOf(chosen)));
      return;
    } catch (failure) {
      if (!isMistake(failure)) throw failure;
    }
  }
  const { listings } = await get("listings");
  statuses = new Map(listings.map((status) => [status.listing, status]));
  nextFullRead = performance.now() + listings.length * MILLIS_PER_LISTING;
}
