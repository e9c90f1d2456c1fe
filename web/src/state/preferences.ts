/** The theme, pane sizes and drafts. Where storage is blocked or full, they last only for the visit. */
export const preferences = {
  getItem(key: string): string | null {
    try {
      return localStorage.getItem(`dabble:${key}`);
    } catch {
      return null;
    }
  },
  setItem(key: string, value: string): void {
    try {
      localStorage.setItem(`dabble:${key}`, value);
    } catch {
      // Autosave reports storage trouble, where it matters.
    }
  },
  removeItem(key: string): void {
    if (preferences.getItem(key) !== null) localStorage.removeItem(`dabble:${key}`);
  },
};
