// A double click, a double tap and a held key each count once, on every control of the page. The first click changes
// what is under the pointer, so the second would land on something that the user never chose.

const CONTROLS = `button, a[href], summary, .overlay, [role="button"], [role="tab"], [role="menuitem"], [role="option"],
  [role="treeitem"]`;
/** Marks a control that is meant to be clicked several times in a row, such as "+1 day". */
const REPEATABLE = "[data-repeatable]";

/** Mice report their own count of clicks. Not every browser counts taps, so these limits define a double tap. */
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 20;

const closest = (event: Event, selector: string): Element | null =>
  event.target instanceof Element ? event.target.closest(selector) : null;

/** Listens before the page's own handlers do. */
function listen<Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void): void {
  addEventListener(type, listener, { capture: true });
}

function ignore(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function ignoreSecondClicks(): void {
  /** The control that the first click was on. Null in text, where a double click selects a word or edits a cell. */
  let firstControl: Element | null = null;
  let lastTap: PointerEvent | undefined;
  let isSecondTap = false;
  let ignoring = false;

  listen("pointerdown", (event) => {
    ignoring = false;
    isSecondTap =
      event.pointerType === "touch" &&
      lastTap !== undefined &&
      event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < DOUBLE_TAP_PIXELS;
  });
  listen("pointerup", (event) => {
    lastTap = event.pointerType === "touch" ? event : undefined;
  });
  listen("mousedown", (event) => {
    const control = closest(event, CONTROLS);
    if (event.detail < 2 && !isSecondTap) {
      firstControl = control;
      return;
    }
    if (control === firstControl && (control === null || control.matches(REPEATABLE))) return;
    ignoring = true;
    ignore(event);
    // React Aria began a press at pointerdown, and would finish it by itself if no click came.
    event.target?.dispatchEvent(new PointerEvent("pointercancel", { bubbles: true }));
  });
  for (const type of ["mouseup", "click", "auxclick", "dblclick"] as const) {
    // A click that a key or a script makes has a count of 0.
    listen(type, (event) => ignoring && event.detail > 0 && ignore(event));
  }
  // A menu item acts on a mouse button that comes up over it, wherever that went down.
  listen("pointerup", (event) => ignoring && ignore(event));
}

/** Whether holding this key does no more than type, erase text or scroll. */
function isHarmless(event: KeyboardEvent): boolean {
  const hasModifier = event.ctrlKey || event.metaKey;
  switch (event.key) {
    case "Enter":
      return !hasModifier && closest(event, "textarea, [contenteditable=true]") !== null;
    case "Delete":
    case "Backspace":
      return closest(event, "input, textarea, [contenteditable=true]") !== null;
    case " ":
      return closest(event, `${CONTROLS}, [role="tree"]`) === null;
    case ".":
      // With Ctrl, it applies a fix.
      return !hasModifier;
    default:
      return true;
  }
}

function ignoreHeldKeys(): void {
  let firstTarget: EventTarget | null = null;
  listen("keydown", (event) => {
    if (!event.repeat) {
      firstTarget = event.target;
      return;
    }
    // The first press may have moved the focus, as Enter does from a dialog to the editor.
    const followsFocus = event.target !== firstTarget && ["Enter", "Delete", "Backspace", " "].includes(event.key);
    if (followsFocus || !isHarmless(event)) ignore(event);
  });
}

export function ignoreRepeatedInput(): void {
  ignoreSecondClicks();
  ignoreHeldKeys();
}
