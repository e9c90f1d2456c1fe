/** A link's version and payload. Apart from the codec, so that the page loads that only when it has a link to open. */
export const LINK_FRAGMENT = /#v(\d+)(?:\.(.*))?$/s;

/** How `dabble serve FOLDER` hands its project to the page: this fragment makes the page fetch that path. */
export const SERVED_FOLDER = { fragment: "#folder", path: "folder.json" };
