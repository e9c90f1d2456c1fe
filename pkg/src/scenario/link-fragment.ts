/** A link's version and payload. Apart from the codec, so that the page loads that only when it has a link to open. */
export const LINK_FRAGMENT = /#v(\d+)(?:\.(.*))?$/s;
