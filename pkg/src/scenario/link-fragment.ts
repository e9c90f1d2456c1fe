/** Matches a link's version and payload. It is separate from link.ts, which the page loads only to open a link. */
export const LINK_FRAGMENT = /#v(\d+)(?:\.(.*))?$/s;

/** How `dabble serve FOLDER` hands its project to the page: this fragment makes the page fetch that path. */
export const SERVED_FOLDER = { fragment: "#folder", path: "folder.json" };
