// Numbers, sizes and times for people.

import { element } from "./dom.js";
import { now } from "./server.js";

const DURATIONS = [[86400, "d"], [3600, "h"], [60, "min"]];
const SIZES = [[1e9, "GB"], [1e6, "MB"], [1e3, "kB"]];

export const number = (value) => value.toLocaleString("en");
export const count = (value, one, many) => `${number(value)} ${value === 1 ? one : many}`;
export const time = (instant) => instant.replace("T", " ").replace(/(\.\d+)?Z$/, " UTC");

export function size(bytes) {
  const [scale, unit] = SIZES.find(([least]) => bytes >= least) ?? [1, "bytes"];
  return `${Number((bytes / scale).toPrecision(3))} ${unit}`;
}

export function duration(seconds) {
  const [scale, unit] = DURATIONS.find(([least]) => seconds >= least) ?? [1, "s"];
  return `${Math.floor(seconds / scale)} ${unit}`;
}

export function ago(instant) {
  const text = `${duration(Math.max(0, now() - Date.parse(instant)) / 1000)} ago`;
  return element("time", { datetime: instant, title: time(instant) }, text);
}
