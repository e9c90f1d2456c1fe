/** Milliseconds since 1970. Core's instants are UTC, as "2024-07-10 12:00:00". */
export const toTime = (instant: string): number => Date.parse(`${instant.trim().replace(" ", "T")}Z`);
