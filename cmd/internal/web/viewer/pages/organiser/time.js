// Deadlines in the reader's zone, with nothing left to guess.

export const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/**
 * A time with its offset, and again in UTC.
 * @param {string} time in RFC 3339
 */
export function exactly(time) {
  /** @param {string} timeZone */
  const inZone = (timeZone) =>
    new Date(time).toLocaleString("en-GB", { timeZone, weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit", second: "2-digit" });
  const offset = offsetAt(new Date(time));
  return offset === "+00:00" ? `${inZone("UTC")} UTC` : `${inZone(zone)} UTC${offset} (${inZone("UTC")} UTC)`;
}

/**
 * Returns "-05:00", say.
 * @param {Date} date
 */
function offsetAt(date) {
  const minutes = -date.getTimezoneOffset();
  return (minutes < 0 ? "-" : "+") + new Date(60_000 * Math.abs(minutes)).toISOString().slice(11, 16);
}

/**
 * What the reader's clocks show at a time, as a field of type datetime-local holds it.
 * @param {Date} date
 */
export function toField(date) {
  return new Date(date.getTime() - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 16);
}

/**
 * Returns a field's time in RFC 3339. Like the commands, it refuses one that the clocks skip or repeat.
 * @param {string} value
 */
export function fromField(value) {
  const day = 24 * 60 * 60_000;
  const offsets = new Set([-day, day].map((near) => offsetAt(new Date(Date.parse(value) + near))));
  const times = [...offsets].map((offset) => `${value}:00${offset}`).filter((time) => toField(new Date(time)) === value);
  if (times.length !== 1) throw new Error(`the clocks in ${zone} ${times.length === 0 ? "skip" : "repeat"} that time, so choose another`);
  return times[0];
}
