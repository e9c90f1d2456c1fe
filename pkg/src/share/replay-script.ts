/** The file that becomes dabble/replay.py in an exported zip. */
export const REPLAY_SCRIPT = new URL("../../python/replay.py", import.meta.url);
