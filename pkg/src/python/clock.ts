const LOCAL_FIELDS = ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds"] as const;

/** Pyodide takes the time and the time zone from Date. While `work` runs, Date always gives `now`, in UTC. */
export function atInstant<T>(now: string, work: () => T): T {
  const RealDate = Date;
  const instant = RealDate.parse(`${now.replace(" ", "T")}Z`);
  class UtcDate extends RealDate {
    constructor(first = instant, ...fields: number[]) {
      super(fields.length > 0 ? RealDate.UTC(first, ...fields) : first);
    }
    static override now = () => instant;
    override getTimezoneOffset = () => 0;
  }
  for (const field of LOCAL_FIELDS) UtcDate.prototype[`get${field}`] = RealDate.prototype[`getUTC${field}`];
  Object.assign(globalThis, { Date: UtcDate });
  try {
    return work();
  } finally {
    Object.assign(globalThis, { Date: RealDate });
  }
}
